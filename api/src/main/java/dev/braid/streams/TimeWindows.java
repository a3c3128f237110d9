package dev.braid.streams;

import dev.braid.connector.Limit;
import dev.braid.internal.core.time.Times;
import java.time.Duration;
import java.time.ZoneOffset;

/**
 * Windows of one size, which start at multiples of their advance from the epoch, and include their start but not their
 * end. They close in the order of their ends. The grace is the watermark of each source behind them that has none of
 * its own. It never changes, and keeps no records.
 */
public final class TimeWindows {
    final long graceNanos;
    private final long sizeNanos;
    private final long advanceNanos;

    private TimeWindows(long sizeNanos, long advanceNanos, long graceNanos) {
        this.sizeNanos = sizeNanos;
        this.advanceNanos = advanceNanos;
        this.graceNanos = graceNanos;
    }

    /** Tumbling windows. */
    public static TimeWindows ofSizeWithNoGrace(Duration size) {
        return ofSizeAndGrace(size, Duration.ZERO);
    }

    /** Tumbling windows that wait for stragglers. */
    public static TimeWindows ofSizeAndGrace(Duration size, Duration grace) {
        long nanos = Spans.positiveNanos(size, "size");
        return new TimeWindows(nanos, nanos, Spans.nanos(grace, "grace"));
    }

    /** Hopping windows. What is left of the size after whole advances must be whole seconds, and at most 18 hours. */
    public TimeWindows advanceBy(Duration advance) {
        long nanos = Spans.positiveNanos(advance, "advance");
        long leftOver = sizeNanos % nanos;
        if (nanos > sizeNanos || sizeNanos / nanos > Limit.HOPS.standard()) {
            throw new IllegalArgumentException(
                    "The size must be from 1 to " + Limit.HOPS.standard() + " times the advance, " + advance + ".");
        }
        if (leftOver % Times.NANOS_PER_SECOND != 0
                || leftOver / Times.NANOS_PER_SECOND > ZoneOffset.MAX.getTotalSeconds()) {
            throw new IllegalArgumentException(
                    "Windows cannot be aligned to an advance of " + advance + ". Choose one that divides the size.");
        }
        return new TimeWindows(sizeNanos, nanos, graceNanos);
    }

    /** A plan aligns windows by their ends, in a zone. This zone puts their starts at multiples of the advance. */
    dev.braid.internal.core.time.Window grid() {
        int seconds = (int) (sizeNanos % advanceNanos / Times.NANOS_PER_SECOND);
        return new dev.braid.internal.core.time.Window(sizeNanos, advanceNanos, ZoneOffset.ofTotalSeconds(-seconds));
    }
}
