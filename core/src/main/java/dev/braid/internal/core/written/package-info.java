/** How a plan's joins were written, so that a miss can be explained, and a fix made, in the query's own words. */
package dev.braid.internal.core.written;
