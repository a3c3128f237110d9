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
import java.util.HashMap;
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
        TimeFormat format = definition.time.format();
        Map<String, Scan.Declaration> declared = new HashMap<>();
        for (Statement.Column column : definition.columns) {
            Name name = column.name();
            boolean required = definition.strict && column.fallback() == null;
            if (declared.put(
                            name.text(),
                            new Scan.Declaration(column.type(), format, fallback(column, format), required))
                    != null) {
                throw name.span()
                        .error(
                                ErrorCode.DUPLICATE_NAME,
                                "The column '" + name.text() + "' is declared twice.",
                                "Remove one.");
            }
        }
        return declared;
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
