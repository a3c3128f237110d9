/** Reads a sheet row by row, from the zip archive of XML parts that a workbook is. */
package dev.braid.internal.excel.read;
