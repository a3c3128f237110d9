package dev.braid.internal.runtime.source;

import dev.braid.internal.core.time.Times;
import java.time.Clock;

/** How the wall clock bears on a live source: it gives arrival times, caps event time, and measures silence. */
final class LiveTime {
    private final Clock clock;
    private final Lane lane;
    private final long idleNanos;
    private long now = Times.START;
    private long silentSince;
    private long laneTimeAtSilence = Times.START;

    LiveTime(Clock clock, Lane lane, long idleNanos) {
        this.clock = clock;
        this.lane = lane;
        this.idleNanos = idleNanos;
        this.silentSince = read();
    }

    /** The wall clock, which is kept from going back, since arrival times must not. */
    long read() {
        now = Math.max(now, Times.of(clock.instant()));
        return now;
    }

    /** Records have come, or would have if the source could be reached. */
    void breakSilence() {
        silentSince = read();
        laneTimeAtSilence = lane.greatest();
    }

    /** As of the last reading of the clock, when the source was known to be listening. */
    long silentNanos() {
        return now - silentSince;
    }

    /** Once the silence has lasted for {@code IDLE}, moves the lane's time on by as much as the wall clock has since. */
    void moveIdleLane() {
        long overdue = Times.minus(read() - silentSince, idleNanos);
        if (overdue >= 0) {
            // A lane that has never had a record has no time of its own to go on from.
            long from = laneTimeAtSilence == Times.START ? silentSince : laneTimeAtSilence;
            lane.moveTo(Math.min(now, Times.plus(from, overdue)));
        }
    }
}
