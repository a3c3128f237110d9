package dev.braid.streams;

import static dev.braid.internal.api.record.Untyped.cast;

import org.jspecify.annotations.Nullable;

/** The key of one group's result in one window. It keeps no records. */
public record Windowed<K>(K key, Window window) {
    static Object of(@Nullable Object key, long start, long end) {
        return new Windowed<Object>(cast(key), new Window(start, end));
    }

    @Override
    public String toString() {
        return "[" + key + "@" + window.start() + "/" + window.end() + "]";
    }
}
