package dev.braid.internal.cli;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A wall clock that stands still until it is set. */
final class SetClock extends Clock {
    /** In epoch milliseconds. It is the start of a minute, and so of a window. */
    static final long START = 1_800_000_000_000L;

    private volatile long millis = START;

    void setPastStart(long elapsedMillis) {
        millis = START + elapsedMillis;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}
