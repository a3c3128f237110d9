package dev.braid.internal.flink.source;

import dev.braid.internal.core.time.Times;
import java.util.Arrays;

/**
 * Keeps a task from reading far ahead of the job's slowest lane, since every row that it gains would wait in state. The lead is
 * counted in turns. Flink's own alignment wants it as a span of event time, which depends on the data, and would let a silent
 * lane stop all the others.
 */
final class Pace {
    static final int MOST_TURNS_AHEAD = 32;

    /** The time that each of the last turns came to. */
    private final long[] times = new long[MOST_TURNS_AHEAD];

    private int oldest;
    private long slowestBusy = Times.START;

    Pace() {
        Arrays.fill(times, Times.START);
    }

    void noteTurn(long time) {
        times[oldest] = time;
        oldest = (oldest + 1) % times.length;
    }

    void hear(long slowestBusyInJob) {
        slowestBusy = slowestBusyInJob;
    }

    /** It is false for the slowest lane itself, once it has heard of its own time, so some lane can always go on. */
    boolean isTooFarAhead(long laneTime) {
        return Math.min(laneTime, times[oldest]) > slowestBusy;
    }
}
