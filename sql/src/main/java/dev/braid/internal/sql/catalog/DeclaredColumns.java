package dev.braid.internal.sql.catalog;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.function.Casts;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Property;
import dev.braid.internal.sql.syntax.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the columns that a definition declares. */
final class DeclaredColumns {
    private DeclaredColumns() {}

    /** Whether {@code STRICT_VALIDATION} is on. */
    static boolean takeStrictness(Properties properties) {
        Property property = properties.take("STRICT_VALIDATION");
        if (property == null || property.value().equalsIgnoreCase("false")) {
            return false;
        }
        if (!property.value().equalsIgnoreCase("true")) {
            throw Properties.invalid(
                    property, "STRICT_VALIDATION cannot be '" + property.value() + "'.", "Use one of: true, false.");
        }
        return true;
    }

    static Map<String, Scan.Declaration> of(SourceDefinition definition) {
        return of(definition.columns, definition);
    }

    private static Map<String, Scan.Declaration> of(List<Statement.Column> columns, SourceDefinition definition) {
        Map<String, Scan.Declaration> declared = new LinkedHashMap<>();
        for (Statement.Column column : columns) {
            Name name = column.name();
            if (declared.put(name.text(), of(column, definition)) != null) {
                throw name.span()
                        .error(
                                ErrorCode.DUPLICATE_NAME,
                                "The column '" + name.text() + "' is declared twice.",
                                "Remove one.");
            }
        }
        return declared;
    }

    private static Scan.Declaration of(Statement.Column column, SourceDefinition definition) {
        TimeFormat format = definition.time.format();
        return new Scan.Declaration(
                column.type(),
                format,
                fallback(column, format),
                definition.strict && column.fallback() == null,
                column.element() == null ? null : of(column.element(), definition),
                of(column.fields(), definition));
    }

    private static @Nullable Object fallback(Statement.Column column, TimeFormat format) {
        Formula.Constant written = column.fallback();
        if (written == null || written.value() == null) {
            return null;
        }
        try {
            return Casts.asDeclared(written.value(), column.type(), new TimeReader(format));
        } catch (ValueException e) {
            throw written.span()
                    .error(
                            ErrorCode.INVALID_ARGUMENT,
                            "The DEFAULT of '" + column.name().text() + "' is wrong: " + e.problem() + ".",
                            "Write a value that can be a " + column.type() + ".")
                    .causedBy(e);
        }
    }
}
