package dev.braid.internal.sql.syntax;

import dev.braid.internal.core.value.DataType;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One statement of a script. */
public sealed interface Statement {
    /** A stream or table that a connector reads. With no columns it takes whatever the input has. */
    record CreateSource(Name name, boolean table, List<Column> columns, List<Property> properties)
            implements Statement {}

    /**
     * A declared column.
     *
     * @param fallback its {@code DEFAULT}
     * @param element what an array's elements are, under the array's name
     * @param fields those of a struct
     */
    record Column(
            Name name,
            DataType type,
            Formula.@Nullable Constant fallback,
            @Nullable Column element,
            List<Column> fields) {
        /** The type in lower case, with those within it. */
        public String spelledType() {
            StringJoiner inner = new StringJoiner(", ", "(", ")").setEmptyValue("");
            if (element != null) {
                inner.add(element.spelledType());
            }
            fields.forEach(field -> inner.add(field.name().text() + " " + field.spelledType()));
            return type.name().toLowerCase(Locale.ROOT) + inner;
        }
    }

    /** A view, or a table that a query fills. A table with a key keeps each key's newest row. */
    record CreateView(Name name, boolean table, List<Formula> key, Query query) implements Statement {}

    record CreateSink(Name name, List<Property> properties) implements Statement {}

    /** A query to run. With no sink it is printed. */
    record Insert(@Nullable Name sink, Query query) implements Statement {}
}
