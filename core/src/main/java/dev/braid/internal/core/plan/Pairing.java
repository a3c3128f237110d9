package dev.braid.internal.core.plan;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.time.Times;
import org.jspecify.annotations.Nullable;

/** Which of the rows that satisfy a join's keys and condition are partners. */
public sealed interface Pairing {
    /** The join's {@code kind} in the tally. */
    String kind();

    /** Whether that input is a table, which rows are looked up in. */
    default boolean isTable(int input) {
        return false;
    }

    /**
     * All within the gap. Where the query bounds the time of an earlier input of a chain, the gap is widened to what
     * that implies for the left row's own time, perhaps without limit, and the exact test is in the condition.
     */
    record Interval(Gap gap) implements Pairing {
        @Override
        public String kind() {
            return "interval_join";
        }
    }

    /** In time order, each row takes the earliest free row before it on the other side, within the gap. */
    record OneToOne(Gap gap) implements Pairing {
        @Override
        public String kind() {
            return "one_to_one_join";
        }
    }

    /**
     * The one closest right row within the gap. A gap of {@code [START, -1]} is {@code a.ts > b.ts}.
     *
     * @param anchor gives the datetime to measure from, if that is an earlier input's and not the left row's own
     * @param anchorGap the anchor minus the left row's time always lies in this
     */
    record Closest(Direction direction, Gap gap, @Nullable Term anchor, Gap anchorGap) implements Pairing {
        public enum Direction {
            BACK,
            FORWARD,
            EITHER
        }

        public Closest(Direction direction, Gap gap) {
            this(direction, gap, null, Gap.within(0));
        }

        /** How long past its time a left row waits, until all its candidates must have come. */
        public long leftWait() {
            return Math.max(0, Times.plus(gap.mostNanos(), anchorGap.mostNanos()));
        }

        /** How long past its time a right row may still be chosen. */
        public long rightWait() {
            long lookBack = Times.negate(Times.plus(gap.leastNanos(), anchorGap.leastNanos()));
            return leftWait() == Times.END ? Times.END : Times.plus(lookBack, leftWait());
        }

        /** Whether a right row is of no use once a newer one of its key is in reach of every left row. */
        public boolean newestAlwaysWins(Join join) {
            return direction == Direction.BACK && join.condition() == null && anchor == null;
        }

        @Override
        public String kind() {
            return direction == Direction.EITHER ? "nearest_join" : "asof_join";
        }
    }

    /** All in the same window and within the gap. The slot is the left input's; the right's rows go by their time. */
    record SameWindow(Windowing windowing, Gap gap) implements Pairing {
        @Override
        public String kind() {
            return "window_join";
        }
    }

    /** All rows of the input {@code tableInput}, which is read to its end first unless it is one that changes. */
    record Table(int tableInput) implements Pairing {
        @Override
        public boolean isTable(int input) {
            return input == tableInput;
        }

        @Override
        public String kind() {
            return "table_join";
        }
    }

    /** As {@link Table}, for a windowed query that keeps unmatched table rows: they come out with each window. */
    record TablePerWindow(int tableInput, Windowing windowing) implements Pairing {
        @Override
        public boolean isTable(int input) {
            return input == tableInput;
        }

        @Override
        public String kind() {
            return "table_join";
        }
    }

    /** All, whatever their times. */
    record Unbounded() implements Pairing {
        @Override
        public String kind() {
            return "unbounded_join";
        }
    }
}
