package dev.braid.internal.sql.syntax;

/** One entry of a {@code WITH} list. */
public record Property(Name name, Span valueSpan, String value) {}
