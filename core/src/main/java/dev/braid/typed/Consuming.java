package dev.braid.typed;

import java.io.Serializable;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to read a topic of keyed messages. Kafka's {@code Consumed} is one. It keeps nothing. */
public interface Consuming<K, V> extends Serializable {
    /** Called once for each job that reads the topic, or on a cluster for each of its tasks, with that job's configuration. */
    Binding<K, V> bind(String topic, Map<String, Object> configuration);

    /**
     * A source for one job.
     *
     * @param name its name in the tally
     * @param properties its {@code WITH} list. It must give each message as the field {@code self}, with the metadata
     *     that a Kafka source has
     * @param timestamps null to go by each message's own timestamp
     */
    record Binding<K, V>(
            String name,
            Map<String, String> properties,
            Codec<K> keys,
            Codec<V> values,
            @Nullable Timestamps<K, V> timestamps) {}

    /** Gives each message's event time. A message for which it throws is malformed. */
    interface Timestamps<K, V> extends Serializable {
        Instant of(
                @Nullable K key, @Nullable V value, OpaqueHeaders headers, int partition, long offset, long timestamp);
    }
}
