package dev.braid.kafka;

import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate's name, and the serde for its results. It has no store that could be queried, and a result is kept as an
 * object until its group is complete. It never changes: each method gives a new one.
 */
public final class Materialized<K, V> extends StepSerdes<K, V> {
    private Materialized(@Nullable String name, @Nullable Serde<K> keys, @Nullable Serde<V> values) {
        super(name, keys, values);
    }

    public static <K, V> Materialized<K, V> with(@Nullable Serde<K> keySerde, @Nullable Serde<V> valueSerde) {
        return new Materialized<>(null, keySerde, valueSerde);
    }

    /** Names the aggregate in the tally. */
    public static <K, V> Materialized<K, V> as(String name) {
        return new Materialized<>(name, null, null);
    }

    public Materialized<K, V> withKeySerde(@Nullable Serde<K> serde) {
        return new Materialized<>(name, serde, values);
    }

    public Materialized<K, V> withValueSerde(@Nullable Serde<V> serde) {
        return new Materialized<>(name, keys, serde);
    }
}
