/** Rows as an aligned table, for people to read. */
package dev.braid.internal.formats.table;
