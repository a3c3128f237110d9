package dev.braid.internal.runtime.flow;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.row.Row;

/** Is shown what happens at one input of one step, on the job's thread. Rows are lent. */
public interface Witness {
    /** A row has come. At a source, this is each row that it sends on. */
    default void arrived(Row row) {}

    /** A row has left a table that changes. */
    default void retracted(Row row) {}

    /** A row has been set aside, or has ended in a join or a reconcile with no partner. */
    default void ended(Row row, Outcome outcome) {}
}
