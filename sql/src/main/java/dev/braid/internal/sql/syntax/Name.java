package dev.braid.internal.sql.syntax;

/** A name, without its backticks. */
public record Name(Span span, String text) {}
