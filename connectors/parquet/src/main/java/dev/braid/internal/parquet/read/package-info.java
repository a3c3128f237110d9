/** Reads the columns that a plan uses, a page at a time. */
package dev.braid.internal.parquet.read;
