package dev.braid.internal.core.expression;

/** An expression with the text that its user wrote, for {@code explain} and for saying what failed. */
public record Term(Expression expression, String text) {}
