/** Finds what columns of text cells hold, and reads their numbers and dates however they were typed. */
package dev.braid.internal.formats.cells;
