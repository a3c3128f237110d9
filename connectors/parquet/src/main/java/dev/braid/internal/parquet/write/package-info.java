/** Finds the types that hold every row, and then writes the rows. */
package dev.braid.internal.parquet.write;
