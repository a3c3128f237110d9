package dev.braid.streams;

import java.io.Serializable;

/**
 * Makes one value of two. In an outer join, the side that is missing is null. It should keep nothing.
 * Braid calls it from one thread, in the order in which records reach its step, unless the {@link Job} is given several.
 */
@FunctionalInterface
public interface ValueJoiner<V, W, R> extends Serializable {
    R apply(V left, W right);
}
