package dev.braid.streams;

import java.io.Serializable;

/** Is shown records, from one thread, in the order in which they reach its step. It must not change them. */
@FunctionalInterface
public interface ForeachAction<K, V> extends Serializable {
    void apply(K key, V value);
}
