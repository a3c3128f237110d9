/** What names mean: the fields of an input, whether they are known in advance or only record by record. */
package dev.braid.internal.sql.schema;
