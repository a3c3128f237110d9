package dev.braid.streams;

import java.io.Serializable;

/**
 * As {@link ValueJoiner}, and is given the key too. It should keep nothing.
 * Braid calls it from one thread, in the order in which records reach its step, unless the {@link Job} is given several.
 */
@FunctionalInterface
public interface ValueJoinerWithKey<K, V, W, R> extends Serializable {
    R apply(K key, V left, W right);
}
