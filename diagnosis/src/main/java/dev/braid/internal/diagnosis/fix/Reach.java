package dev.braid.internal.diagnosis.fix;

import dev.braid.internal.core.time.Times;
import java.util.Arrays;

/** Chooses how far to widen something, so that it takes in the near misses and is not stretched to the far ones. */
final class Reach {
    /** A miss of up to so many times the middle one is of the same kind. */
    private static final int SPREAD = 4;

    /** A bound that grows more than so many times is another bound, which only a fault in a clock would call for. */
    private static final int MOST_GROWTH = 10;

    private static final long[] UNITS = {
        86_400_000_000_000L, 3_600_000_000_000L, 60_000_000_000L, 1_000_000_000L, 1_000_000L, 1_000L
    };

    private Reach() {}

    /** The greatest of these distances that is not an outlier. There must be one. */
    static long usual(long[] distances) {
        long[] sorted = distances.clone();
        Arrays.sort(sorted);
        return greatestUpTo(times(sorted[(sorted.length - 1) / 2], SPREAD), sorted);
    }

    /**
     * The greatest distance worth taking in, or 0 if none is.
     *
     * @param width how wide the bound is now
     * @param records how many there are that could have missed
     */
    static long worthwhile(long[] distances, long width, long records) {
        if (distances.length == 0) {
            return 0;
        }
        long usual = usual(distances);
        long gained =
                Arrays.stream(distances).filter(distance -> distance <= usual).count();
        boolean isTheRule = gained * 2 >= records;
        return isTheRule || usual <= times(width, MOST_GROWTH) ? usual : greatestUpTo(width, distances);
    }

    /** Rounds up to what a person would write. A nanosecond over, as a strict bound gives, becomes a whole unit. */
    static long rounded(long nanos) {
        long unit = 1;
        for (int index = UNITS.length - 1; index >= 0; index--) {
            if (nanos / 2 >= UNITS[index] || (nanos % UNITS[index] == 1 && UNITS[index] <= Times.NANOS_PER_MILLI)) {
                unit = UNITS[index];
            }
        }
        while (nanos / unit >= 100) {
            unit *= 10;
        }
        return nanos % unit == 0 || nanos % Times.NANOS_PER_SECOND == 0
                ? nanos
                : Times.plus(nanos - nanos % unit, unit);
    }

    private static long greatestUpTo(long limit, long[] distances) {
        return Arrays.stream(distances)
                .filter(distance -> distance <= limit)
                .max()
                .orElse(0);
    }

    private static long times(long nanos, int factor) {
        // A miss at a strict bound is of one nanosecond, which says nothing of the scale.
        long scale = nanos == 1 ? Times.NANOS_PER_MILLI : nanos;
        return scale > Times.END / factor ? Times.END : scale * factor;
    }
}
