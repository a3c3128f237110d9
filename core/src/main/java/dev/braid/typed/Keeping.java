package dev.braid.typed;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A step's name, and the codecs with which it keeps records that have no bytes yet. Kafka's {@code Grouped} and {@code
 * Materialized} are such. Null leaves the choice to Braid.
 */
public interface Keeping<K, V> extends Serializable {
    @Nullable
    String name();

    @Nullable
    Codec<K> keyCodec();

    @Nullable
    Codec<V> valueCodec();

    /** The same for a join. Kafka's {@code StreamJoined} and {@code Joined} are such. */
    interface Both<K, V, W> extends Keeping<K, V> {
        @Nullable
        Codec<W> otherValueCodec();
    }
}
