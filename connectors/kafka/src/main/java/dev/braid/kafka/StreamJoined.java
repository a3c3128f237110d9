package dev.braid.kafka;

import dev.braid.typed.Codec;
import dev.braid.typed.Keeping;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/**
 * A join of two streams: its name in the tally, and the serdes with which it keeps records that have no bytes yet.
 * Null leaves the choice to Braid. It has no say in the order, and never changes: each method gives a new one.
 */
public final class StreamJoined<K, V, W> extends StepSerdes<K, V> implements Keeping.Both<K, V, W> {
    private final @Nullable Serde<W> others;

    private StreamJoined(
            @Nullable String name, @Nullable Serde<K> keys, @Nullable Serde<V> values, @Nullable Serde<W> others) {
        super(name, keys, values);
        this.others = others;
    }

    public static <K, V, W> StreamJoined<K, V, W> with(
            @Nullable Serde<K> keySerde, @Nullable Serde<V> valueSerde, @Nullable Serde<W> otherValueSerde) {
        return new StreamJoined<>(null, keySerde, valueSerde, otherValueSerde);
    }

    public static <K, V, W> StreamJoined<K, V, W> as(String name) {
        return new StreamJoined<>(name, null, null, null);
    }

    public StreamJoined<K, V, W> withName(String otherName) {
        return new StreamJoined<>(otherName, keys, values, others);
    }

    public StreamJoined<K, V, W> withKeySerde(@Nullable Serde<K> serde) {
        return new StreamJoined<>(name, serde, values, others);
    }

    public StreamJoined<K, V, W> withValueSerde(@Nullable Serde<V> serde) {
        return new StreamJoined<>(name, keys, serde, others);
    }

    public StreamJoined<K, V, W> withOtherValueSerde(@Nullable Serde<W> serde) {
        return new StreamJoined<>(name, keys, values, serde);
    }

    @Override
    public @Nullable Codec<W> otherValueCodec() {
        return SerdeCodec.forState(others);
    }
}
