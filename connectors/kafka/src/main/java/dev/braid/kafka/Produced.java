package dev.braid.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.braid.typed.Producing;
import java.util.Map;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/**
 * How to write a Kafka topic. Each key keeps its order, and each record its time and headers; a null value is a tombstone.
 * It keeps no records, and never changes: each method gives a new one.
 *
 * <p>A key or value that no step has changed is written as it was read, if its serde here is null or the one that read
 * it. For the rest, a null serde stands for the job's default.
 */
public final class Produced<K, V> implements Producing<K, V> {
    private final @Nullable String name;
    private final @Nullable Serde<K> keys;
    private final @Nullable Serde<V> values;

    private Produced(@Nullable String name, @Nullable Serde<K> keys, @Nullable Serde<V> values) {
        this.name = name;
        this.keys = keys;
        this.values = values;
    }

    public static <K, V> Produced<K, V> with(@Nullable Serde<K> keySerde, @Nullable Serde<V> valueSerde) {
        return new Produced<>(null, keySerde, valueSerde);
    }

    public static <K, V> Produced<K, V> keySerde(Serde<K> serde) {
        return with(serde, null);
    }

    public static <K, V> Produced<K, V> valueSerde(Serde<V> serde) {
        return with(null, serde);
    }

    /** Names the sink in the tally, where it otherwise goes by its topic. */
    public static <K, V> Produced<K, V> as(String name) {
        return new Produced<>(name, null, null);
    }

    public Produced<K, V> withName(String otherName) {
        return new Produced<>(otherName, keys, values);
    }

    public Produced<K, V> withKeySerde(@Nullable Serde<K> serde) {
        return new Produced<>(name, serde, values);
    }

    public Produced<K, V> withValueSerde(@Nullable Serde<V> serde) {
        return new Produced<>(name, keys, serde);
    }

    @Override
    public Binding<K, V> bind(String topic, Map<String, Object> configuration) {
        JobSettings job = new JobSettings(configuration);
        return new Binding<>(
                requireNonNullElse(name, topic),
                job.ofSink(topic),
                new Choice<>(job.codec(keys, topic, true), keys == null),
                new Choice<>(job.codec(values, topic, false), values == null));
    }
}
