package dev.braid.streams;

import java.io.Serializable;

/** Makes a new value of a record. Braid calls it from one thread, in the order in which records reach its step, and it should keep nothing. */
@FunctionalInterface
public interface ValueMapperWithKey<K, V, R> extends Serializable {
    R apply(K key, V value);
}
