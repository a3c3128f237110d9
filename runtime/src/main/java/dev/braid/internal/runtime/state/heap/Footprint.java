package dev.braid.internal.runtime.state.heap;

import org.jspecify.annotations.Nullable;

/** The bytes of heap that some state takes, which count towards a larger whole too. */
public final class Footprint {
    private final @Nullable Footprint whole;
    private long bytes;

    public Footprint(@Nullable Footprint whole) {
        this.whole = whole;
    }

    public long bytes() {
        return bytes;
    }

    public void add(long change) {
        bytes += change;
        if (whole != null) {
            whole.add(change);
        }
    }

    public void set(long total) {
        add(total - bytes);
    }
}
