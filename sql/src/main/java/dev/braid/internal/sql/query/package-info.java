/** Plans queries: their inputs, clauses, unions and sinks. */
package dev.braid.internal.sql.query;
