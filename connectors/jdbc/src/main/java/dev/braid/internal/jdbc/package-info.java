/** Tables and queries of a database. Every value is bound and every identifier quoted, so no record can add SQL. */
package dev.braid.internal.jdbc;
