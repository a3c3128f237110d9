package dev.braid.streams;

import java.io.Serializable;

/** Makes something of a value. Braid calls it from one thread, in the order in which records reach its step, and it should keep nothing. */
@FunctionalInterface
public interface ValueMapper<V, R> extends Serializable {
    R apply(V value);
}
