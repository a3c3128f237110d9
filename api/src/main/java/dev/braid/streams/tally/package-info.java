/** Where every record of a job went. */
package dev.braid.streams.tally;
