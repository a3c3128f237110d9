package dev.braid.internal.formats.pool;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Keeps a few things for reuse, on any thread. The latest comes back first, as it is likeliest to be in a cache. */
public final class Pool<T> {
    private static final int MOST_KEPT = 32;

    private final ArrayDeque<T> kept = new ArrayDeque<>();

    public synchronized @Nullable T take() {
        return kept.pollLast();
    }

    public synchronized void give(T thing) {
        if (kept.size() < MOST_KEPT) {
            kept.addLast(thing);
        }
    }
}
