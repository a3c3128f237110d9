/** Turns a script's text into syntax records, and words the errors in it. */
package dev.braid.internal.sql.parse;
