package dev.braid.streams;

import java.io.Serializable;

/** Combines a group's result so far with its next value. Braid calls it from one thread, in the order in which records reach its step, and it should keep nothing. */
@FunctionalInterface
public interface Reducer<V> extends Serializable {
    V apply(V soFar, V next);
}
