/** Parquet as a format of files. Apache's library encodes and assembles the values; the pages and footer are framed here. */
package dev.braid.internal.parquet;
