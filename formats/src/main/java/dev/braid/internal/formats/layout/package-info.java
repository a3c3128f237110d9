/** Finds the table among rows of text cells, whatever format they came from. */
package dev.braid.internal.formats.layout;
