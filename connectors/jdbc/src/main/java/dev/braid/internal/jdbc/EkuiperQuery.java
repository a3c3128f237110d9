package dev.braid.internal.jdbc;

import dev.braid.connector.Endpoint;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.value.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads eKuiper's way of saying which table to poll. */
final class EkuiperQuery {
    private static final String SETTINGS = "INTERNALSQLQUERYCFG";

    private EkuiperQuery() {}

    /** Its {@code limit} and the index's type and format are not needed: results are streamed, and the column has a type. */
    static Endpoint translate(Endpoint endpoint) {
        EndpointSettings settings = new EndpointSettings(endpoint);
        if (settings.has("TEMPLATESQLQUERYCFG")) {
            throw settings.invalid(
                    "TEMPLATESQLQUERYCFG",
                    "would put values into the text of a query",
                    "Give QUERY and INCREASING instead.");
        }
        if (!(settings.json(SETTINGS, "{}") instanceof Map<?, ?> query)) {
            throw settings.invalid(
                    SETTINGS, "is not an object", "Write one like {\"table\": \"t\", \"indexField\": \"id\"}.");
        }
        Map<?, ?> index = query;
        if (query.get("indexFields") instanceof List<?> fields && !fields.isEmpty()) {
            if (fields.size() > 1 || !(fields.get(0) instanceof Map<?, ?> only)) {
                throw settings.invalid(
                        SETTINGS, "does not have exactly one index field", "Name one column that never decreases.");
            }
            index = only;
        }
        Map<String, String> properties = new HashMap<>(endpoint.properties());
        copy(query.get("table"), "TABLE", properties);
        copy(index.get("indexField"), "INCREASING", properties);
        copy(index.get("indexValue"), "AFTER", properties);
        return new Endpoint(endpoint.name(), endpoint.type(), properties, endpoint.baseFolder());
    }

    private static void copy(@Nullable Object value, String property, Map<String, String> properties) {
        if (value != null) {
            properties.putIfAbsent(property, Values.text(value));
        }
    }
}
