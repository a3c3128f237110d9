package dev.braid.internal.core.expression;

/**
 * An aggregate by its name in the function library. {@code count(*)} counts the literal true.
 *
 * @param distinct whether equal values count once
 */
public record AggregateCall(String function, Term argument, boolean distinct) {}
