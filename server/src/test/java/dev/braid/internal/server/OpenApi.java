package dev.braid.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.server.catalog.JsonObjects;
import dev.braid.internal.server.routes.Routes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The server's description of itself. */
final class OpenApi {
    private static final Map<String, Object> PATHS =
            JsonObjects.object(JsonObjects.object(JsonText.parse(text())).get("paths"));

    private OpenApi() {}

    static String text() {
        try (InputStream in = Routes.class.getResourceAsStream("openapi.json")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each as its method and path. */
    static List<String> operations() {
        List<String> operations = new ArrayList<>();
        PATHS.forEach((path, item) -> JsonObjects.object(item).keySet().stream()
                .filter(key -> !key.equals("parameters"))
                .forEach(method -> operations.add(method.toUpperCase(Locale.ROOT) + " " + path)));
        return operations;
    }

    static Optional<Set<String>> statuses(String method, String target) {
        return PATHS.entrySet().stream()
                .filter(path ->
                        URI.create(target).getRawPath().matches(path.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .map(path -> JsonObjects.object(path.getValue()).get(method.toLowerCase(Locale.ROOT)))
                .filter(Objects::nonNull)
                .findFirst()
                .map(operation -> JsonObjects.object(
                                JsonObjects.object(operation).get("responses"))
                        .keySet());
    }
}
