package dev.braid.internal.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.ValueException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks inside a message, for the little that must be known before a rule reads it. */
final class Payloads {
    private Payloads() {}

    /** Its objects. What is not one is left for a reader to report as malformed. */
    static List<Map<?, ?>> records(byte[] payload) {
        Object value;
        try {
            value = JsonText.parse(new String(payload, UTF_8));
        } catch (ValueException notJson) {
            return List.of();
        }
        List<Map<?, ?>> records = new ArrayList<>();
        for (Object element : value instanceof List<?> elements ? elements : Collections.singletonList(value)) {
            if (element instanceof Map<?, ?> record) {
                records.add(record);
            }
        }
        return records;
    }

    /** A name matches exactly, else ignoring case and surrounding spaces, as everywhere. */
    static @Nullable Object field(Map<?, ?> record, String name) {
        if (record.containsKey(name)) {
            return record.get(name);
        }
        for (Map.Entry<?, ?> field : record.entrySet()) {
            if (Spelling.fold(String.valueOf(field.getKey())).equals(Spelling.fold(name))) {
                return field.getValue();
            }
        }
        return null;
    }
}
