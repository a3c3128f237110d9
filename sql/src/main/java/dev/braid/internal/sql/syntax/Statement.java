package dev.braid.internal.sql.syntax;

import dev.braid.internal.core.value.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script. */
public sealed interface Statement {
    /** A stream or table that a connector reads. With no columns it takes whatever the input has. */
    record CreateSource(Name name, boolean table, List<Column> columns, List<Property> properties)
            implements Statement {}

    /**
     * A declared column.
     *
     * @param spelledType the type in lower case, with those of its elements or fields
     * @param fallback its {@code DEFAULT}
     */
    record Column(Name name, DataType type, String spelledType, Formula.@Nullable Constant fallback) {}

    /** A view, or a table that a query fills. A table with a key keeps each key's newest row. */
    record CreateView(Name name, boolean table, List<Formula> key, Query query) implements Statement {}

    record CreateSink(Name name, List<Property> properties) implements Statement {}

    /** A query to run. With no sink it is printed. */
    record Insert(@Nullable Name sink, Query query) implements Statement {}
}
