package dev.braid.streams;

import java.time.Instant;

/** A window's bounds in epoch milliseconds. Its kind says whether the end is in it. It keeps no records. */
public record Window(long start, long end) {
    public Instant startTime() {
        return Instant.ofEpochMilli(start);
    }

    public Instant endTime() {
        return Instant.ofEpochMilli(end);
    }
}
