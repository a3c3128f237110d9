package dev.braid.internal.formats.send;

import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.template.Template;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is done to a row, or an array of rows, before it is sent: the template, the data field, then the fields. */
final class Reshaping {
    private final @Nullable Template template;
    private final @Nullable String dataField;
    private final List<String> kept;
    private final List<String> excluded;

    Reshaping(EndpointSettings settings) {
        try {
            template = settings.text("DATATEMPLATE").map(Template::compile).orElse(null);
        } catch (ValueException e) {
            throw settings.invalid("DATATEMPLATE", "cannot be used, as " + e.problem(), "See docs/templates.md.")
                    .causedBy(e);
        }
        dataField = settings.text("DATAFIELD").orElse(null);
        kept = settings.names("FIELDS");
        excluded = settings.names("EXCLUDEFIELDS");
        if (!kept.isEmpty() && !excluded.isEmpty()) {
            throw settings.invalid("EXCLUDEFIELDS", "does not go with FIELDS", "Remove one of the two.");
        }
    }

    boolean keepsFields() {
        return template == null && !picks();
    }

    boolean endsInText() {
        return template != null && !picks();
    }

    /** Whether an array cannot be reshaped one row at a time. */
    boolean needsWholeArray() {
        return template != null || dataField != null;
    }

    /** Throws a {@link ValueException} if the data does not suit. */
    @Nullable
    Object apply(Object data) {
        Object value = data;
        if (template != null) {
            String text = template.render(data);
            if (!picks()) {
                return text;
            }
            value = JsonText.parse(text);
        }
        if (dataField != null) {
            if (value instanceof List<?> rows && rows.isEmpty()) {
                return value;
            }
            Object row = value instanceof List<?> rows ? rows.get(0) : value;
            value = object(row).get(dataField);
            if (value == null) {
                throw new ValueException("it has no value for the DATAFIELD '" + dataField + "'");
            }
        }
        if (kept.isEmpty() && excluded.isEmpty()) {
            return value;
        }
        return value instanceof List<?> rows
                ? rows.stream().map(this::chooseFields).toList()
                : chooseFields(value);
    }

    private boolean picks() {
        return dataField != null || !kept.isEmpty() || !excluded.isEmpty();
    }

    private Map<?, ?> chooseFields(@Nullable Object row) {
        Map<?, ?> fields = object(row);
        Map<Object, @Nullable Object> chosen = new LinkedHashMap<>();
        for (Object name : kept.isEmpty() ? fields.keySet() : kept) {
            if (!excluded.contains(name.toString())) {
                chosen.put(name, fields.get(name));
            }
        }
        return chosen;
    }

    static Map<?, ?> object(@Nullable Object value) {
        if (value == null) {
            throw new ValueException("null is not an object");
        }
        return Values.object(value);
    }
}
