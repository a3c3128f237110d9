package dev.braid.kafka;

import dev.braid.typed.Codec;
import dev.braid.typed.Keeping;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/** What the types that give a step its name and serdes have in common. */
abstract class StepSerdes<K, V> implements Keeping<K, V> {
    final @Nullable String name;
    final @Nullable Serde<K> keys;
    final @Nullable Serde<V> values;

    StepSerdes(@Nullable String name, @Nullable Serde<K> keys, @Nullable Serde<V> values) {
        this.name = name;
        this.keys = keys;
        this.values = values;
    }

    @Override
    public @Nullable String name() {
        return name;
    }

    @Override
    public @Nullable Codec<K> keyCodec() {
        return SerdeCodec.forState(keys);
    }

    @Override
    public @Nullable Codec<V> valueCodec() {
        return SerdeCodec.forState(values);
    }
}
