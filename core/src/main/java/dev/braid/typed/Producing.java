package dev.braid.typed;

import java.io.Serializable;
import java.util.Map;

/** How to write a topic of keyed messages. Kafka's {@code Produced} is one. It keeps nothing. */
public interface Producing<K, V> extends Serializable {
    /** Called once for each stream that a job writes to the topic, with that job's configuration. */
    Binding<K, V> bind(String topic, Map<String, Object> configuration);

    /**
     * A sink for one job.
     *
     * @param name its name in the tally
     * @param properties its {@code WITH} list. It must take each message as one column of bytes
     */
    record Binding<K, V>(String name, Map<String, String> properties, Choice<K> keys, Choice<V> values) {}

    /**
     * The codec for keys, or for values.
     *
     * @param fallback whether it is only for what has no bytes from an earlier codec
     */
    record Choice<T>(Codec<T> codec, boolean fallback) {}
}
