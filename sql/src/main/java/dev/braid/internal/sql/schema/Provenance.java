package dev.braid.internal.sql.schema;

import dev.braid.internal.core.expression.Expression;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What comes with a source's records besides their fields. It is no part of {@code *}.
 *
 * @param metadata such as {@code topic}, in the source's order
 * @param serial differs between one record of a rule's stream and the next
 */
public record Provenance(
        Map<String, Value> metadata, @Nullable Value serial) {
    public static final Provenance NONE = new Provenance(Map.of(), null);

    /** What is left of it in the result of a query that gives a row for a record. */
    public Provenance passedOn() {
        return new Provenance(metadata, null);
    }

    public Map<String, Expression> expressions() {
        Map<String, Expression> expressions = new LinkedHashMap<>();
        metadata.forEach((key, value) -> expressions.put(key, value.expression()));
        return expressions;
    }

    Provenance map(UnaryOperator<Value> carry) {
        Map<String, Value> carried = new LinkedHashMap<>();
        metadata.forEach((key, value) -> carried.put(key, carry.apply(value)));
        return new Provenance(carried, serial == null ? null : carry.apply(serial));
    }
}
