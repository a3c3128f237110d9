package dev.braid.kafka;

import dev.braid.typed.Codec;
import dev.braid.typed.Keeping;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/**
 * A join to a table: its name in the tally, and the serdes with which it keeps records that have no bytes yet.
 * Null leaves the choice to Braid. It has no say in the order, and never changes: each method gives a new one.
 */
public final class Joined<K, V, W> extends StepSerdes<K, V> implements Keeping.Both<K, V, W> {
    private final @Nullable Serde<W> others;

    private Joined(
            @Nullable String name, @Nullable Serde<K> keys, @Nullable Serde<V> values, @Nullable Serde<W> others) {
        super(name, keys, values);
        this.others = others;
    }

    public static <K, V, W> Joined<K, V, W> with(
            @Nullable Serde<K> keySerde, @Nullable Serde<V> valueSerde, @Nullable Serde<W> otherValueSerde) {
        return new Joined<>(null, keySerde, valueSerde, otherValueSerde);
    }

    public static <K, V, W> Joined<K, V, W> as(String name) {
        return new Joined<>(name, null, null, null);
    }

    public Joined<K, V, W> withName(String otherName) {
        return new Joined<>(otherName, keys, values, others);
    }

    public Joined<K, V, W> withKeySerde(@Nullable Serde<K> serde) {
        return new Joined<>(name, serde, values, others);
    }

    public Joined<K, V, W> withValueSerde(@Nullable Serde<V> serde) {
        return new Joined<>(name, keys, serde, others);
    }

    public Joined<K, V, W> withOtherValueSerde(@Nullable Serde<W> serde) {
        return new Joined<>(name, keys, values, serde);
    }

    @Override
    public @Nullable Codec<W> otherValueCodec() {
        return SerdeCodec.forState(others);
    }
}
