/** A script as it was written, with settings filled in and no name looked up yet. */
package dev.braid.internal.sql.syntax;
