package dev.braid.streams;

import java.io.Serializable;

/** As {@link ValueJoiner}, and is given the key too. Braid calls it from one thread, in the order in which records reach its step, and it should keep nothing. */
@FunctionalInterface
public interface ValueJoinerWithKey<K, V, W, R> extends Serializable {
    R apply(K key, V left, W right);
}
