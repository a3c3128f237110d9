package dev.braid.internal.runtime;

import dev.braid.internal.core.time.Times;
import java.time.Clock;
import java.time.Duration;

/** When the next checkpoint is due. */
final class Cadence {
    /** However large its state, a job stands still to save it for at most one part in so many of its time. */
    private static final int TIME_PER_PAUSE = 10;

    /**
     * For a job that cannot replay. No row waits for its checkpoints, so it keeps them out of its 99th percentile: that
     * hundredth of the time must also hold the catching up after each pause, and Java's full collections.
     */
    private static final int TIME_PER_OPTIONAL_PAUSE = 500;

    private final long intervalNanos;
    private final Clock clock;
    private volatile boolean requested;
    private long lastBegun;
    private long gapNanos;

    Cadence(Duration interval, Clock clock) {
        this.intervalNanos = interval.toNanos();
        this.clock = clock;
        this.lastBegun = now();
        this.gapNanos = intervalNanos;
    }

    /** Any thread may call it. */
    void request() {
        requested = true;
    }

    boolean isRequested() {
        return requested;
    }

    long nanosUntilDue() {
        // A clock that is set back must not put checkpoints off.
        return requested ? 0 : gapNanos - Math.abs(now() - lastBegun);
    }

    void begin() {
        requested = false;
        lastBegun = now();
    }

    void end(boolean jobReplays) {
        gapNanos =
                Math.max(intervalNanos, (jobReplays ? TIME_PER_PAUSE : TIME_PER_OPTIONAL_PAUSE) * (now() - lastBegun));
    }

    /** For a job's first checkpoint, whose time goes on loading code and says nothing about the next. */
    void forgetPause() {
        gapNanos = intervalNanos;
    }

    private long now() {
        return Times.of(clock.instant());
    }
}
