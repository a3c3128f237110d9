package dev.braid.internal.runtime.state;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.KeyedValue;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value for each key, kept as the object that it is. */
final class HeapValue<T> implements KeyedValue<T> {
    private final Map<Key, T> values = new HashMap<>();

    @Override
    public @Nullable T get(Key key) {
        return values.get(key);
    }

    @Override
    public void put(Key key, T value) {
        // The key is only lent, so it is copied the first time.
        if (values.replace(key, value) == null) {
            values.put(key.copy(), value);
        }
    }

    @Override
    public void remove(Key key) {
        values.remove(key);
    }

    boolean isEmpty() {
        return values.isEmpty();
    }
}
