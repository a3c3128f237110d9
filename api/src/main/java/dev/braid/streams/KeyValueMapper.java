package dev.braid.streams;

import java.io.Serializable;

/**
 * Makes something of a record. It should keep nothing.
 * Braid calls it from one thread, in the order in which records reach its step, unless the {@link Job} is given several.
 */
@FunctionalInterface
public interface KeyValueMapper<K, V, R> extends Serializable {
    R apply(K key, V value);
}
