package dev.braid.internal.server.canvas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.internal.canvas.model.Canvas;
import dev.braid.internal.canvas.model.Node;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.server.registry.RequestException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The canvases that a first visit offers. */
public final class Examples {
    private static final List<String> IDS =
            List.of("orders-and-customers", "customers-and-accounts", "two-sensors", "split-and-union");

    private Examples() {}

    public static List<Map<String, String>> list() throws IOException {
        List<Map<String, String>> examples = new ArrayList<>();
        for (String id : IDS) {
            Canvas canvas = read(id);
            String description = String.valueOf(canvas.document().get("description"));
            examples.add(Map.of("id", id, "name", canvas.name(), "description", description));
        }
        return examples;
    }

    /** Puts its files in the data folder. */
    public static Canvas open(String id, DataFiles files) throws IOException {
        if (!IDS.contains(id)) {
            throw RequestException.notFound("Example", id, IDS);
        }
        Canvas canvas = read(id);
        Map<String, String> paths = new HashMap<>();
        for (Node node : canvas.nodes()) {
            String name = node.settings().properties().get("DATASOURCE");
            if (name != null) {
                paths.put(
                        node.id(),
                        files.provide("examples/" + id, name, resource(id + "/" + name))
                                .path());
            }
        }
        return canvas.withSettings(node -> {
            Map<Object, @Nullable Object> settings =
                    new LinkedHashMap<>(node.settings().members());
            Map<String, String> properties = node.settings().properties();
            if (properties.computeIfPresent("DATASOURCE", (name, old) -> paths.get(node.id())) != null) {
                settings.put("properties", properties);
            }
            return settings;
        });
    }

    private static Canvas read(String id) throws IOException {
        return Canvas.of(JsonText.parse(new String(resource(id + "/example.canvas.json"), UTF_8)));
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = requireNonNull(Examples.class.getResourceAsStream("examples/" + name))) {
            return in.readAllBytes();
        }
    }
}
