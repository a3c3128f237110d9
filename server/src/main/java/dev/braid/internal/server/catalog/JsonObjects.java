package dev.braid.internal.server.catalog;

import dev.braid.internal.core.value.ValueException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes parsed JSON as the type that it should be, or throws a {@link ValueException} that does not quote it. */
public final class JsonObjects {
    private JsonObjects() {}

    public static Map<String, @Nullable Object> object(@Nullable Object value) {
        if (!(value instanceof Map<?, ?> members)) {
            throw new ValueException("a JSON object is needed");
        }
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        members.forEach((name, member) -> object.put(String.valueOf(name), member));
        return object;
    }

    public static String text(@Nullable Object value) {
        if (!(value instanceof String text)) {
            throw new ValueException("a JSON string is needed");
        }
        return text;
    }

    public static List<String> texts(@Nullable Object value) {
        if (!(value instanceof List<?> elements)) {
            throw new ValueException("a JSON array of strings is needed");
        }
        return elements.stream().map(JsonObjects::text).toList();
    }
}
