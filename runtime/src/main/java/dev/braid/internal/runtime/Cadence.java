package dev.braid.internal.runtime;

import dev.braid.internal.core.time.Times;
import java.time.Clock;
import java.time.Duration;

/** When the next checkpoint is due. */
final class Cadence {
    /** However large its state, a job works for this many times as long as it last stood still to save it. */
    private static final int WORK_PER_PAUSE = 9;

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

    void end() {
        gapNanos = Math.max(intervalNanos, (WORK_PER_PAUSE + 1) * (now() - lastBegun));
    }

    private long now() {
        return Times.of(clock.instant());
    }
}
