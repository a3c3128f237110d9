/** CSV and its relatives with other separators, in and out. */
package dev.braid.internal.formats.csv;
