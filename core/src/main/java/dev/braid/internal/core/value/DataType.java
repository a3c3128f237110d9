package dev.braid.internal.core.value;

import java.util.Locale;
import java.util.Optional;

/** The types that a column can be declared as, or a value cast to. */
public enum DataType {
    BOOLEAN,
    BIGINT,
    FLOAT,
    DECIMAL,
    STRING,
    BYTEA,
    DATE,
    DATETIME,
    ARRAY,
    STRUCT;

    public boolean isNumeric() {
        return this == BIGINT || this == FLOAT || this == DECIMAL;
    }

    /** The type with this name or a usual synonym of it, in any letter case. */
    public static Optional<DataType> named(String name) {
        return Optional.ofNullable(
                switch (name.toUpperCase(Locale.ROOT)) {
                    case "BOOLEAN", "BOOL" -> BOOLEAN;
                    case "BIGINT", "INT", "INTEGER", "SMALLINT" -> BIGINT;
                    case "FLOAT", "DOUBLE", "REAL" -> FLOAT;
                    case "DECIMAL", "NUMERIC" -> DECIMAL;
                    case "STRING", "TEXT", "VARCHAR", "CHAR" -> STRING;
                    case "BYTEA", "BYTES" -> BYTEA;
                    case "DATE" -> DATE;
                    case "DATETIME", "TIMESTAMP" -> DATETIME;
                    case "ARRAY" -> ARRAY;
                    case "STRUCT" -> STRUCT;
                    default -> null;
                });
    }
}
