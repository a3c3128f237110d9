package dev.braid.internal.operators.api;

import dev.braid.internal.core.key.Key;
import org.jspecify.annotations.Nullable;

/** One value for each key. What {@link #get} gives may be a copy, so a change counts only once it is {@link #put}. */
public interface KeyedValue<T> {
    /** Turns a value into one that a row can hold, and back, for a store that keeps bytes. */
    interface Codec<T> {
        Object save(T value);

        T restore(Object saved);
    }

    Codec<Long> COUNTS = new Codec<>() {
        @Override
        public Object save(Long value) {
            return value;
        }

        @Override
        public Long restore(Object saved) {
            return (Long) saved;
        }
    };

    @Nullable
    T get(Key key);

    void put(Key key, T value);

    void remove(Key key);
}
