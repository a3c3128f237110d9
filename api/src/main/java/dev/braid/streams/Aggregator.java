package dev.braid.streams;

import java.io.Serializable;

/** Adds a record to its group's result. Braid calls it from one thread, in the order in which records reach its step, and it should keep nothing. */
@FunctionalInterface
public interface Aggregator<K, V, A> extends Serializable {
    A apply(K key, V value, A aggregate);
}
