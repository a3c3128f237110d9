package dev.braid.internal.canvas.draft;

import dev.braid.internal.sql.parse.SqlText;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows that leave one port.
 *
 * @param name that of their stream, view or table
 * @param batch whether they are a table
 * @param live whether they come from a feed that may never end
 * @param schemaless whether records may have other fields than these
 * @param time null unless they have an event time that is one of their fields
 */
public record Flow(
        String name,
        boolean batch,
        boolean live,
        boolean schemaless,
        List<Field> fields,
        @Nullable Time time) {

    /** The wait is the source's {@code WATERMARK}, if it has one. */
    public record Time(String field, @Nullable Long waitNanos) {}

    /** The rows of a node that combines these, before it has fields or a time. */
    public static Flow combining(String name, List<Flow> inputs) {
        return new Flow(
                name,
                !inputs.isEmpty() && inputs.stream().allMatch(Flow::batch),
                inputs.stream().anyMatch(Flow::live),
                inputs.stream().anyMatch(Flow::schemaless),
                List.of(),
                null);
    }

    public String sql() {
        return SqlText.name(name);
    }

    public Statement selectAll() {
        return new Statement().add("SELECT * FROM " + sql());
    }

    /** The name matches exactly, else ignoring case and surrounding spaces. */
    public Optional<Field> field(String wanted) {
        return fields.stream()
                .filter(field -> field.isCalled(wanted))
                .min(Comparator.comparing(field -> !field.name().equals(wanted)));
    }

    public Flow named(String other) {
        return new Flow(other, batch, live, schemaless, fields, time);
    }

    public Flow with(List<Field> others, @Nullable Time otherTime) {
        return new Flow(name, batch, live, schemaless, List.copyOf(others), otherTime);
    }

    /** With these fields and no others. */
    public Flow withOnly(List<Field> others, @Nullable Time otherTime) {
        return new Flow(name, batch, live, false, List.copyOf(others), otherTime);
    }
}
