package dev.braid.internal.jdbc;

import dev.braid.internal.core.function.Casts;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Gives values to a statement's parameters. */
final class Bindings {
    private static final TimeReader TIMES = new TimeReader(TimeFormat.STANDARD);

    private Bindings() {}

    /** The value as the column should get it, or throws a {@link ValueException}. */
    static @Nullable Object fit(@Nullable Object value, Column column) {
        if (value == null || value instanceof byte[]) {
            return value;
        }
        if (column.isJson()) {
            return JsonWriter.toJson(value);
        }
        if (column.isTimestamp()) {
            // A number is epoch milliseconds, and a column with no zone would ignore a text's offset.
            return Casts.cast(value, DataType.DATETIME, TIMES);
        }
        if (column.type() == Types.ARRAY && value instanceof List<?> elements) {
            return arrayText(elements);
        }
        if (value instanceof Number number && column.isWhole()) {
            return Values.wholeNumber(number);
        }
        return value instanceof List || value instanceof Map ? JsonWriter.toJson(value) : value;
    }

    /** PostgreSQL is given text of no stated type, which it reads as whatever the column is: an enum or UUID too. */
    static void bind(PreparedStatement statement, List<? extends @Nullable Object> values, Database database)
            throws SQLException {
        for (int index = 0; index < values.size(); index++) {
            Object value = values.get(index);
            if (value instanceof byte[] bytes) {
                statement.setBytes(index + 1, bytes);
            } else if (database.isPostgresql()) {
                statement.setObject(index + 1, value == null ? null : Values.text(value), Types.OTHER);
            } else {
                statement.setObject(index + 1, value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
            }
        }
    }

    private static String arrayText(List<?> elements) {
        StringJoiner text = new StringJoiner(",", "{", "}");
        for (Object element : elements) {
            if (element == null) {
                text.add("NULL");
            } else if (element instanceof List<?> inner) {
                text.add(arrayText(inner));
            } else {
                String plain = element instanceof byte[] bytes
                        ? "\\x" + HexFormat.of().formatHex(bytes)
                        : Values.text(element);
                text.add('"' + plain.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
            }
        }
        return text.toString();
    }
}
