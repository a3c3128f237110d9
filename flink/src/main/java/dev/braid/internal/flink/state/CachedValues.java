package dev.braid.internal.flink.state;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.typed.Codec;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value for each key. Those used last stay objects until a checkpoint, since to decode and encode a large one for every row
 * would take time that grows with its square.
 */
final class CachedValues<T> implements KeyedValue<T> {
    private static final int MOST_KEPT = 10_000;

    private record Unwritten<T>(Key partition, T value) {}

    private final int index;
    private final Codec<T> codec;
    private final PageCache pages;
    private final SortedPages tree;
    private final Addresses addresses = new Addresses();
    private final RowBuilder encoded = new RowBuilder();
    private final Map<Key, Unwritten<T>> unwritten = new LinkedHashMap<>(16, 0.75f, true);

    CachedValues(int index, Codec<T> codec, PageCache pages, SortedPages tree) {
        this.index = index;
        this.codec = codec;
        this.pages = pages;
        this.tree = tree;
    }

    @Override
    public @Nullable T get(Key key) {
        Unwritten<T> recent = unwritten.get(key);
        if (recent != null) {
            return recent.value();
        }
        byte[] stored = tree.get(addresses.value(index, key));
        return stored == null ? null : codec.restore(requireNonNull(new Row(stored, 0).value(0)));
    }

    @Override
    public void put(Key key, T value) {
        Unwritten<T> recent = new Unwritten<>(pages.partition(), value);
        // The key is only lent, so it is copied the first time.
        if (unwritten.replace(key, recent) == null) {
            unwritten.put(key.copy(), recent);
        }
    }

    @Override
    public void remove(Key key) {
        unwritten.remove(key);
        tree.remove(addresses.value(index, key));
    }

    /** It comes between an operator's calls, because it chooses other partitions. */
    void trim() {
        writeAllBut(MOST_KEPT);
    }

    void flush() {
        writeAllBut(0);
    }

    private void writeAllBut(int kept) {
        while (unwritten.size() > kept) {
            Map.Entry<Key, Unwritten<T>> oldest =
                    unwritten.entrySet().iterator().next();
            encoded.restart(1, Row.NO_TIME, false);
            encoded.addValue(codec.save(oldest.getValue().value()));
            pages.choose(oldest.getValue().partition());
            tree.put(
                    addresses.value(index, oldest.getKey()),
                    encoded.finish().copy().bytes());
            unwritten.remove(oldest.getKey());
        }
    }
}
