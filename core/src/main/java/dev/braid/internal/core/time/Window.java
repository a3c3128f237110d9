package dev.braid.internal.core.time;

import java.time.ZoneId;

/** Tumbling windows if the hop equals the size, else hopping. Their ends are multiples of the hop in local time. */
public record Window(long sizeNanos, long hopNanos, ZoneId zone) {
    public Window {
        if (sizeNanos <= 0 || hopNanos <= 0) {
            throw new IllegalArgumentException("a window's size and hop must be positive");
        }
    }
}
