package dev.braid.streams;

import java.io.Serializable;

/** Makes a group's result before it has any record. Braid calls it from one thread, in the order in which records reach its step, and it should keep nothing. */
@FunctionalInterface
public interface Initializer<A> extends Serializable {
    A apply();
}
