/** Plans {@code RECONCILE}, and the aggregates that cover one input's records for a key. */
package dev.braid.internal.sql.reconcile;
