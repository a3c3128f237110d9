package dev.braid.internal.core.time;

import dev.braid.internal.core.value.ValueException;
import java.time.Instant;

/** Event time is nanoseconds since the epoch. The two ends of a long stand for "before all" and "after all". */
public final class Times {
    /** The time of an input about which nothing is known yet; as a bound, no lower bound. */
    public static final long START = Long.MIN_VALUE;

    /** The time of an input that has ended; as a bound, no upper bound. */
    public static final long END = Long.MAX_VALUE;

    public static final long NANOS_PER_MILLI = 1_000_000;
    public static final long NANOS_PER_SECOND = 1_000_000_000;

    /** The first instant of the year 1678. */
    public static final long EARLIEST = -9_214_560_000L * NANOS_PER_SECOND;

    /** The last instant of the year 2261. */
    public static final long LATEST = 9_214_646_400L * NANOS_PER_SECOND - 1;

    private Times() {}

    /** A sum that stops at {@link #START} and {@link #END}. Either of those wins over the other term, time first. */
    public static long plus(long time, long span) {
        if (time == START || time == END) {
            return time;
        }
        if (span == START || span == END) {
            return span;
        }
        long sum = time + span;
        boolean overflowed = ((time ^ sum) & (span ^ sum)) < 0;
        if (overflowed) {
            return span < 0 ? START : END;
        }
        return sum;
    }

    public static long minus(long time, long span) {
        return plus(time, negate(span));
    }

    public static long negate(long span) {
        if (span == START) {
            return END;
        }
        return span == END ? START : -span;
    }

    /** The output time of a step that may hold rows of any time until its input ends. */
    public static long onlyAtEnd(long clock) {
        return clock == END ? END : START;
    }

    public static Instant instant(long time) {
        return Instant.ofEpochSecond(Math.floorDiv(time, NANOS_PER_SECOND), Math.floorMod(time, NANOS_PER_SECOND));
    }

    public static long of(Instant instant) {
        long seconds = instant.getEpochSecond();
        if (seconds < EARLIEST / NANOS_PER_SECOND || seconds > LATEST / NANOS_PER_SECOND) {
            throw new ValueException(instant + " is outside the years 1678 to 2261");
        }
        return seconds * NANOS_PER_SECOND + instant.getNano();
    }
}
