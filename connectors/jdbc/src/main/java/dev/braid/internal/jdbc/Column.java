package dev.braid.internal.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or a query, and how its values are read.
 *
 * @param type one of {@link Types}
 * @param typeName the database's own
 */
record Column(String name, int type, String typeName) {
    private static final int LAST_YEAR = 9999;

    static List<Column> of(ResultSetMetaData described) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int number = 1; number <= described.getColumnCount(); number++) {
            columns.add(new Column(
                    described.getColumnLabel(number),
                    described.getColumnType(number),
                    described.getColumnTypeName(number)));
        }
        return columns;
    }

    /** A name matches exactly, else ignoring case and surrounding spaces. */
    static Optional<Column> named(String name, List<Column> columns) {
        return columns.stream()
                .filter(column -> column.name.equals(name))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> Spelling.fold(column.name).equals(Spelling.fold(name)))
                        .findFirst());
    }

    static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    boolean isWhole() {
        return List.of(Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT)
                .contains(type);
    }

    boolean isNumeric() {
        return isWhole()
                || List.of(Types.NUMERIC, Types.DECIMAL, Types.REAL, Types.FLOAT, Types.DOUBLE)
                        .contains(type);
    }

    boolean isJson() {
        return typeName.equals("json") || typeName.equals("jsonb");
    }

    boolean isTimestamp() {
        return type == Types.TIMESTAMP || type == Types.TIMESTAMP_WITH_TIMEZONE;
    }

    /** What Braid has no type for, such as a UUID, NaN or an infinite date, is the database's text for it. */
    @Nullable
    Object read(ResultSet rows, int number) throws SQLException {
        Object value = switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> rows.getLong(number);
            case Types.BIGINT, Types.NUMERIC, Types.DECIMAL -> exactNumber(rows.getString(number));
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> approximateNumber(rows.getString(number));
            case Types.BOOLEAN -> rows.getBoolean(number);
            case Types.BIT -> typeName.equals("bit") ? rows.getString(number) : (Object) rows.getBoolean(number);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> rows.getBytes(number);
            case Types.DATE -> date(rows, number);
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> instant(rows, number);
            case Types.ARRAY -> elements(rows.getArray(number));
            default -> isJson() ? json(rows.getString(number)) : rows.getString(number);
        };
        return rows.wasNull() ? null : value;
    }

    private static @Nullable Object exactNumber(@Nullable String text) {
        return text == null ? null : requireNonNullElse(Numbers.spelledBy(text), text);
    }

    private static @Nullable Object approximateNumber(@Nullable String text) {
        return text != null && Numbers.spelledBy(text) != null ? Double.valueOf(text) : text;
    }

    private static @Nullable Object json(@Nullable String text) {
        try {
            return text == null ? null : JsonText.parse(text);
        } catch (ValueException nestsTooDeeply) {
            return text;
        }
    }

    private static @Nullable Object date(ResultSet rows, int number) throws SQLException {
        LocalDate date = rows.getObject(number, LocalDate.class);
        return date == null || Math.abs(date.getYear()) <= LAST_YEAR ? date : rows.getString(number);
    }

    /** A timestamp with no zone is taken to be in UTC. */
    private @Nullable Object instant(ResultSet rows, int number) throws SQLException {
        OffsetDateTime time;
        if (type == Types.TIMESTAMP_WITH_TIMEZONE || typeName.equals("timestamptz")) {
            time = rows.getObject(number, OffsetDateTime.class);
        } else {
            LocalDateTime local = rows.getObject(number, LocalDateTime.class);
            time = local == null ? null : local.atOffset(ZoneOffset.UTC);
        }
        return time == null || Math.abs(time.getYear()) > LAST_YEAR ? rows.getString(number) : time.toInstant();
    }

    private static @Nullable List<@Nullable Object> elements(@Nullable Array array) throws SQLException {
        if (array == null) {
            return null;
        }
        List<@Nullable Object> elements = new ArrayList<>();
        // Its rows are an index and an element.
        try (ResultSet rows = array.getResultSet()) {
            Column element = of(rows.getMetaData()).get(1);
            while (rows.next()) {
                elements.add(element.read(rows, 2));
            }
        }
        return elements;
    }
}
