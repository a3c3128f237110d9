package dev.braid.internal.runtime.source;

import dev.braid.internal.core.function.Casts;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.core.value.Digits;
import dev.braid.internal.core.value.ValueException;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes values what a column is declared to be, down to its elements and fields. It throws {@link ValueException}. */
final class Conversion {
    private final String path;
    private final Scan.Declaration declaration;
    private final TimeReader times;
    private final @Nullable Conversion elements;
    private final Map<String, Conversion> fields = new LinkedHashMap<>();

    /** The path is how errors call the column, such as {@code readings[].value}. */
    Conversion(String path, Scan.Declaration declaration) {
        this.path = path;
        this.declaration = declaration;
        this.times = new TimeReader(declaration.format());
        this.elements = declaration.element() == null ? null : new Conversion(path + "[]", declaration.element());
        declaration.fields().forEach((name, field) -> fields.put(name, new Conversion(path + "." + name, field)));
    }

    void addCell(Row row, int slot, RowBuilder out) {
        Object fallback = row.type(slot) == CellType.MISSING ? whenMissing() : null;
        if (fallback != null) {
            out.addValue(fallback);
        } else if (row.isNull(slot) || needsNoChange(row, slot)) {
            out.addCell(row, slot);
        } else {
            out.addValue(convert(row.value(slot)));
        }
    }

    private @Nullable Object whenMissing() {
        if (declaration.required()) {
            throw new ValueException("it lacks '" + path + "', which STRICT_VALIDATION requires");
        }
        return declaration.fallback();
    }

    private @Nullable Object convert(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        Object converted;
        try {
            converted = Casts.asDeclared(value, declaration.type(), times);
        } catch (ValueException e) {
            throw new ValueException("'" + path + "' is declared " + declaration.type() + ", but " + e.problem());
        }
        if (elements != null && converted instanceof List<?> array) {
            return array.stream().map(elements::convert).toList();
        }
        return !fields.isEmpty() && converted instanceof Map<?, ?> object ? declaredFieldsOf(object) : converted;
    }

    private Map<String, @Nullable Object> declaredFieldsOf(Map<?, ?> object) {
        Map<String, @Nullable Object> kept = new LinkedHashMap<>();
        fields.forEach((name, field) -> {
            Object key = spelling(name, object);
            Object value = key == null ? field.whenMissing() : field.convert(object.get(key));
            if (key != null || value != null) {
                kept.put(name, value);
            }
        });
        return kept;
    }

    private static @Nullable Object spelling(String name, Map<?, ?> object) {
        if (object.containsKey(name)) {
            return name;
        }
        for (Object key : object.keySet()) {
            if (Spelling.fold(key.toString()).equals(Spelling.fold(name))) {
                return key;
            }
        }
        return null;
    }

    private boolean needsNoChange(Row row, int slot) {
        DataType type = declaration.type();
        return switch (row.type(slot)) {
            case PLAIN_TEXT, TEXT -> type == DataType.STRING;
            case NUMBER ->
                type == DataType.DECIMAL
                        || (type == DataType.BIGINT && Digits.read(row.bytes(), row.start(slot), row.end(slot)) >= 0);
            case JSON ->
                switch (row.bytes()[row.start(slot)]) {
                    case '[' -> type == DataType.ARRAY && elements == null;
                    case '{' -> type == DataType.STRUCT && fields.isEmpty();
                    default -> false;
                };
            default -> false;
        };
    }
}
