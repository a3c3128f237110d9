package dev.braid.internal.server.routes;

import dev.braid.internal.server.catalog.JsonObjects;
import dev.braid.internal.server.catalog.Masking;
import dev.braid.internal.server.registry.Registry;
import dev.braid.internal.server.registry.RequestException;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The named sets of connection settings that a stream's {@code CONF_KEY} picks from. */
final class ConfKeyRoutes {
    private final Registry registry;

    ConfKeyRoutes(Registry registry) {
        this.registry = registry;
    }

    List<Route> routes() {
        String path = "/metadata/sources/{type}/confKeys/{key}";
        return List.of(
                Route.get("/metadata/sources/yaml/{type}", this::list),
                Route.put(path, this::put),
                Route.delete(path, this::delete));
    }

    private void list(Context request) {
        Map<String, Object> shown = new TreeMap<>();
        registry.catalog()
                .confKeysOf(type(request))
                .forEach((key, properties) -> shown.put(key, Masking.properties(properties)));
        Replies.json(request, shown);
    }

    private void put(Context request) throws IOException {
        String type = type(request);
        String key = request.pathParam("key");
        Map<String, @Nullable Object> properties =
                Bodies.json(request, registry.limits(), "{\"server\": \"tcp://127.0.0.1:1883\"}", JsonObjects::object);
        registry.change(catalog -> catalog.withConfKey(
                type,
                key,
                Masking.restore(key, properties, catalog.confKeysOf(type).get(key))));
    }

    /** One that a stream still names is kept, because the stream's check then fails. */
    private void delete(Context request) {
        String type = type(request);
        String key = request.pathParam("key");
        registry.change(catalog -> {
            if (!catalog.confKeysOf(type).containsKey(key)) {
                throw RequestException.notFound(
                        "The confKey", key, catalog.confKeysOf(type).keySet());
            }
            return catalog.withoutConfKey(type, key);
        });
    }

    private String type(Context request) {
        String type = request.pathParam("type").toLowerCase(Locale.ROOT);
        registry.checkSourceType(type);
        return type;
    }
}
