package dev.braid.internal.runtime.state;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value for each key, kept as the object that it is. */
final class HeapValue<T> implements KeyedValue<T> {
    private final Map<Key, T> values = new HashMap<>();
    private final Codec<T> codec;

    HeapValue(Codec<T> codec) {
        this.codec = codec;
    }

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

    void save(StateWriter out) {
        RowBuilder row = new RowBuilder();
        for (Map.Entry<Key, T> entry : values.entrySet()) {
            Key key = entry.getKey();
            row.restart(1, Row.NO_TIME, false);
            row.addValue(codec.save(entry.getValue()));
            out.writeBoolean(true);
            out.writeBytes(key.bytes(), key.from(), key.from() + key.length());
            out.writeRow(row.finish());
        }
        out.writeBoolean(false);
    }

    void restore(StateReader in) {
        while (in.readBoolean()) {
            values.put(
                    SavedRows.readKey(in),
                    codec.restore(requireNonNull(in.readRow().value(0))));
        }
    }

    long size() {
        return values.size();
    }

    boolean isEmpty() {
        return values.isEmpty();
    }
}
