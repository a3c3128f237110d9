package dev.braid.internal.sql.schema;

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
    static final Provenance NONE = new Provenance(Map.of(), null);

    Provenance map(UnaryOperator<Value> carry) {
        Map<String, Value> carried = new LinkedHashMap<>();
        metadata.forEach((key, value) -> carried.put(key, carry.apply(value)));
        return new Provenance(carried, serial == null ? null : carry.apply(serial));
    }
}
