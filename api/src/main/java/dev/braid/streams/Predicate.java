package dev.braid.streams;

import java.io.Serializable;

/** Tests a record. Braid calls it from one thread, in the order in which records reach its step, and it should keep nothing. */
@FunctionalInterface
public interface Predicate<K, V> extends Serializable {
    boolean test(K key, V value);
}
