/** The compression of pages, in pure Java. */
package dev.braid.internal.parquet.codec;
