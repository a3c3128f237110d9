package dev.braid.internal.runtime.flow;

import dev.braid.row.Row;

/** A running step, as the steps before it see it. */
public interface Receiver {
    /** The row is lent until the call returns. */
    void accept(int input, Row row);

    /** Promises that, late rows apart, no row earlier than this will come on the input. */
    void advance(int input, long time);
}
