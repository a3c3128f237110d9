package dev.braid.streams;

import static dev.braid.internal.api.record.Untyped.cast;
import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.node.Node;
import dev.braid.internal.api.node.TableNode;
import dev.braid.typed.Keeping;
import org.jspecify.annotations.Nullable;

/**
 * The newest record of each key. A table keeps them all once a stream is joined to
 * it, and nothing otherwise.
 *
 * <p>A finite source is loaded whole before any record is joined to it, and so is what a topic has at the start. After
 * that a live source is met as it stands, so what a record finds depends on timing.
 */
public final class KTable<K, V> {
    /** Which of a key's records is the newest. */
    enum Updates {
        /** No key comes twice, as in the results of an aggregate. */
        NONE,
        BY_TIME,
        BY_ARRIVAL
    }

    private final KStream<K, V> changes;
    private final Updates updates;

    private @Nullable Node withoutCodecs;

    KTable(KStream<K, V> changes, Updates updates) {
        this.changes = changes;
        this.updates = updates;
    }

    /** The records that fill the table, in their order. For an aggregate, that is one final result for each group. */
    public KStream<K, V> toStream() {
        return changes;
    }

    /** The same, with new keys. */
    public <T> KStream<T, V> toStream(KeyValueMapper<? super K, ? super V, ? extends T> mapper) {
        return changes.selectKey(mapper);
    }

    /** The keys whose newest record passes the test. A record that fails it takes its key out, as a null value does. */
    public KTable<K, V> filter(Predicate<? super K, ? super V> predicate) {
        requireNonNull(predicate, "predicate");
        return updates != Updates.NONE
                ? mapValues((key, value) -> predicate.test(key, value) ? value : cast(null))
                : new KTable<>(changes.filter(predicate), updates);
    }

    /** The keys whose newest record fails the test. */
    public KTable<K, V> filterNot(Predicate<? super K, ? super V> predicate) {
        requireNonNull(predicate, "predicate");
        return filter((key, value) -> !predicate.test(key, value));
    }

    /** The same keys with new values. The function is never given null. */
    public <R> KTable<K, R> mapValues(ValueMapper<? super V, ? extends R> mapper) {
        requireNonNull(mapper, "mapper");
        return mapValues((key, value) -> mapper.apply(value));
    }

    /** The same, with a function that is given the key. */
    public <R> KTable<K, R> mapValues(ValueMapperWithKey<? super K, ? super V, ? extends R> mapper) {
        requireNonNull(mapper, "mapper");
        ValueMapperWithKey<K, V, R> unlessRemoved =
                (key, value) -> value == null ? cast(null) : mapper.apply(key, value);
        return new KTable<>(changes.mapValues(unlessRemoved), updates);
    }

    /** A join that has codecs keeps a copy of its own, since they say how its keys compare. */
    Node contents(Keeping.@Nullable Both<?, ?, ?> codecs) {
        if (codecs != null && (codecs.keyCodec() != null || codecs.otherValueCodec() != null)) {
            return keptWith(codecs);
        }
        if (withoutCodecs == null) {
            withoutCodecs = keptWith(null);
        }
        return withoutCodecs;
    }

    private Node keptWith(Keeping.@Nullable Both<?, ?, ?> codecs) {
        return changes.flow.add(new TableNode(changes.node, updates == Updates.BY_ARRIVAL, codecs));
    }
}
