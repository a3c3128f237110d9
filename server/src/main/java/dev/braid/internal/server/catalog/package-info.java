/** The streams, tables, rules and connection settings that a server keeps, and the folder that it keeps them in. */
package dev.braid.internal.server.catalog;
