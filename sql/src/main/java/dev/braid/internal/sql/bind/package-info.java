/** Turns formulas into expressions: it looks up names and functions, and works out arithmetic on times. */
package dev.braid.internal.sql.bind;
