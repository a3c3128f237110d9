package dev.braid.internal.api.node;

import dev.braid.connector.Source;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.api.record.JsonObjects;
import dev.braid.internal.api.step.MessageParts;
import dev.braid.internal.api.step.Payload;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the fields that a source must read to make its objects. */
final class SourceFields {
    private final String name;

    private final Payload payload;
    private final List<String> columns;
    private final List<Scan.Field> fields = new ArrayList<>();

    SourceFields(String name, Source source, Payload payload) {
        this.name = name;

        this.payload = payload;
        this.columns = source.columns().orElse(List.of());
        if (payload instanceof Payload.Bytes) {
            add(MessageParts.PAYLOAD, null);
        } else if (payload instanceof Payload.Fields object && !columns.isEmpty()) {
            addColumns(JsonObjects.fieldsOf(object.type()));
        }
        // Other connectors may use these names for other things.
        if (source.metadata().contains(MessageParts.KEY)) {
            MessageParts.METADATA.stream()
                    .filter(source.metadata()::contains)
                    // A tombstone's lack of bytes says as much.
                    .filter(part -> !(payload instanceof Payload.Bytes && part.equals(MessageParts.TOMBSTONE)))
                    .forEach(this::addMetadata);
        }
    }

    List<Scan.Field> list() {
        return fields;
    }

    boolean wholeRecord() {
        return payload instanceof Payload.Fields && columns.isEmpty();
    }

    /** The slot of the named field, else of a message's own timestamp; null if there is neither. */
    @Nullable
    Integer timeSlot(@Nullable String timeField) {
        if (timeField != null && !(payload instanceof Payload.Fields)) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "'" + name + "' has no fields for TIMESTAMP to name.",
                    "Give its time with a function, such as From.timedBy.");
        }
        String wanted = timeField == null ? MessageParts.TIMESTAMP : columns.isEmpty() ? timeField : column(timeField);
        for (int slot = 0; slot < fields.size(); slot++) {
            if (fields.get(slot).name().equals(wanted) && fields.get(slot).metadata() == (timeField == null)) {
                return slot;
            }
        }
        if (timeField == null) {
            return null;
        }
        add(wanted, null);
        return fields.size() - 1;
    }

    private void addColumns(Map<String, Class<?>> wanted) {
        if (wanted.isEmpty()) {
            columns.forEach(column -> add(column, null));
        }
        wanted.forEach((field, type) -> {
            String unused = column(field);
            // A column that looks numeric would otherwise lose its spelling.
            add(field, type == String.class ? DataType.STRING : null);
        });
    }

    private String column(String field) {
        return columns.stream()
                .filter(column -> Spelling.fold(column).equals(Spelling.fold(field)))
                .findFirst()
                .map(column -> field)
                .orElseThrow(() -> new BraidException(
                        ErrorCode.UNKNOWN_COLUMN,
                        "'" + name + "' has no column '" + field + "'.",
                        Spelling.suggest(field, columns)));
    }

    private void add(String field, @Nullable DataType type) {
        fields.add(new Scan.Field(field, type, List.of()));
    }

    private void addMetadata(String key) {
        fields.add(new Scan.Field(key, null, true, List.of()));
    }
}
