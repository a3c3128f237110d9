package dev.braid.internal.sql.syntax;

/**
 * One entry of a {@code WITH} list.
 *
 * @param spliced whether a setting gave a part of the value, and not all of it
 */
public record Property(Name name, Span valueSpan, String value, boolean spliced) {
    public Property(Name name, Span valueSpan, String value) {
        this(name, valueSpan, value, false);
    }
}
