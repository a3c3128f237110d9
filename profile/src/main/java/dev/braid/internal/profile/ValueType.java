package dev.braid.internal.profile;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a column holds. */
public enum ValueType {
    EMPTY,
    BOOLEAN,
    INTEGER,
    NUMBER,
    DATE,
    DATETIME,
    TEXT,
    BYTES,
    ARRAY,
    OBJECT,
    MIXED;

    private static final int DATE_LENGTH = "2024-12-31".length();

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isNumeric() {
        return this == INTEGER || this == NUMBER;
    }

    public boolean isTime() {
        return this == DATE || this == DATETIME;
    }

    /** The type of a value that is not null. Text is a date or a datetime if it is known to read as a time. */
    static ValueType of(Object value, boolean readsAsTime) {
        if (value instanceof String text) {
            return !readsAsTime ? TEXT : text.strip().length() <= DATE_LENGTH ? DATE : DATETIME;
        }
        if (value instanceof Number number) {
            boolean whole = number instanceof Long || (number instanceof BigDecimal exact && exact.scale() <= 0);
            return whole ? INTEGER : NUMBER;
        }
        if (value instanceof LocalDate || value instanceof Instant) {
            return value instanceof LocalDate ? DATE : DATETIME;
        }
        if (value instanceof List || value instanceof Map) {
            return value instanceof List ? ARRAY : OBJECT;
        }
        return value instanceof Boolean ? BOOLEAN : value instanceof byte[] ? BYTES : TEXT;
    }

    /** The type of a column that has values of both. */
    ValueType and(ValueType other) {
        if (this == other || this == EMPTY) {
            return other;
        }
        if (isNumeric() && other.isNumeric()) {
            return NUMBER;
        }
        if (isTime() && other.isTime()) {
            return DATETIME;
        }
        return (isTime() || this == TEXT) && (other.isTime() || other == TEXT) ? TEXT : MIXED;
    }
}
