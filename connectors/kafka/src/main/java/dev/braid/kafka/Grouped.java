package dev.braid.kafka;

import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/**
 * The serdes with which an aggregate keeps records that have no bytes yet, until their turn comes in time order. Null
 * leaves the choice to Braid. It never changes: each method gives a new one.
 */
public final class Grouped<K, V> extends StepSerdes<K, V> {
    private Grouped(@Nullable String name, @Nullable Serde<K> keys, @Nullable Serde<V> values) {
        super(name, keys, values);
    }

    public static <K, V> Grouped<K, V> with(@Nullable Serde<K> keySerde, @Nullable Serde<V> valueSerde) {
        return new Grouped<>(null, keySerde, valueSerde);
    }

    public static <K, V> Grouped<K, V> with(String name, @Nullable Serde<K> keySerde, @Nullable Serde<V> valueSerde) {
        return new Grouped<>(name, keySerde, valueSerde);
    }

    public static <K, V> Grouped<K, V> keySerde(Serde<K> serde) {
        return with(serde, null);
    }

    public static <K, V> Grouped<K, V> valueSerde(Serde<V> serde) {
        return with(null, serde);
    }

    /** The name is not used: in Kafka Streams it is a repartition topic's, and Braid has none. */
    public static <K, V> Grouped<K, V> as(String name) {
        return new Grouped<>(name, null, null);
    }

    public Grouped<K, V> withKeySerde(@Nullable Serde<K> serde) {
        return new Grouped<>(name, serde, values);
    }

    public Grouped<K, V> withValueSerde(@Nullable Serde<V> serde) {
        return new Grouped<>(name, keys, serde);
    }
}
