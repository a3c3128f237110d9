package dev.braid.internal.operators.api;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * The logic of one step. It has no threads, I/O or wall clock, and keeps nothing between calls except through its
 * {@link Context}; so a runtime may save its state after any call, and go on with a new instance.
 *
 * <p>One thread at a time calls it. The constructor declares all shelves and values. Then come {@link #onRow} and the
 * shelves' due handlers in any mix; {@link #onInputEnd}; and the handlers of every row that is still held.
 */
public interface Operator {
    /** Takes a row, which is lent until the call returns. Sooner or later it must be given exactly one outcome. */
    void onRow(int input, Row row);

    /** Learns that a row which it was given has left a table that changes. That is no new record, and is not counted. */
    default void onRetraction(int input, Row row) {
        throw new IllegalStateException("this step cannot read a table that changes");
    }

    /**
     * The only key whose state is touched for this row, now and when it falls due: a runtime may partition by it. Null
     * if none is, so that the row may go anywhere. {@link Key#EMPTY} for every row if the step cannot be partitioned.
     */
    default @Nullable Key partition(int input, Row row) {
        return null;
    }

    /** The time by which held rows fall due, given the time of each input. It must never go back. */
    default long clock(long[] inputTimes) {
        long slowest = Times.END;
        for (long time : inputTimes) {
            slowest = Math.min(slowest, time);
        }
        return slowest;
    }

    /** The least time of any row still to come out, late ones apart, once all that is due before {@code clock} has. */
    default long outputTime(long clock) {
        return clock;
    }

    /** Called when the clock is about to move on, to any time but its end. It may touch only {@link Key#EMPTY}. */
    default void beforeClockMoves(long clock) {}

    /** Called once, when the clock is about to reach its end. It may touch only the state of {@link Key#EMPTY}. */
    default void onInputEnd() {}
}
