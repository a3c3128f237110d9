/** What a script declares, and the sources and sinks behind it. */
package dev.braid.internal.sql.catalog;
