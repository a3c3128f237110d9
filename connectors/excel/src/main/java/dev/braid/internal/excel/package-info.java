/** Excel workbooks as a format of files. */
package dev.braid.internal.excel;
