/** How a workbook spells its cells, for reading and writing alike. */
package dev.braid.internal.excel.cell;
