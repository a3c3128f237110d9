package dev.braid.streams;

import java.io.Serializable;

/**
 * Combines the results of two sessions that a straggler joins. Braid puts records in time order first, so it keeps no
 * two such sessions and never calls this; it is here so that a topology ports unchanged.
 */
@FunctionalInterface
public interface Merger<K, A> extends Serializable {
    A apply(K key, A first, A second);
}
