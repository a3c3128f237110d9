/** Writes rows and the tally as a workbook. */
package dev.braid.internal.excel.write;
