package dev.braid.internal.runtime.flow;

import dev.braid.row.Row;
import dev.braid.row.RowBuffer;

/** A running step, as the steps before it see it. */
public interface Receiver {
    /** The row is lent until the call returns. */
    void accept(int input, Row row);

    /** A row that it was given has left a table that changes. */
    default void retract(int input, Row row) {
        throw new IllegalStateException("this step cannot read a table that changes");
    }

    /** A hint that the rows from offset {@code from} are coming next, for a step that can get ready for them. */
    default void expect(int input, RowBuffer rows, int from) {}

    /** Promises that, late rows apart, no row earlier than this will come on the input. */
    void advance(int input, long time);
}
