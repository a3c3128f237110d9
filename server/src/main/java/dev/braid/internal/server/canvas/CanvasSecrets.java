package dev.braid.internal.server.canvas;

import dev.braid.internal.canvas.model.Canvas;
import dev.braid.internal.canvas.model.Node;
import dev.braid.internal.server.catalog.JsonObjects;
import dev.braid.internal.server.catalog.Masking;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hides the passwords of a canvas's sources and outputs, and puts them back when it is saved again. */
public final class CanvasSecrets {
    private static final String PROPERTIES = "properties";

    /** Whoever may change any other property could have the secret sent to a server of their own. */
    private static final Pattern HARMLESS = Pattern.compile(
            "(?i)TOPIC|TABLE|QOS|FORMAT|DELIMITER|INTERVAL|START|STOP|IDLE|LATE|WATERMARK|TIMEZONE|TIMESTAMP\\w*");

    private CanvasSecrets() {}

    public static Canvas hide(Canvas canvas) {
        return canvas.withSettings(node -> with(node, Masking.properties(propertiesOf(node))));
    }

    /** A secret that cannot be put back stays hidden, and its node then asks for it. */
    static Canvas restore(Canvas given, Canvas stored) {
        return given.withSettings(node -> stored.node(node.id())
                .map(earlier -> with(node, restored(node, earlier)))
                .orElse(with(node, propertiesOf(node))));
    }

    private static Map<String, @Nullable Object> restored(Node node, Node earlier) {
        Map<String, @Nullable Object> own = propertiesOf(node);
        Map<String, @Nullable Object> secret = propertiesOf(earlier);
        Map<String, @Nullable Object> shown = Masking.properties(secret);
        Object connector = node.settings().members().get("connector");
        boolean sameServer =
                Objects.equals(connector, earlier.settings().members().get("connector"))
                        && Stream.concat(own.keySet().stream(), shown.keySet().stream())
                                .filter(name -> !HARMLESS.matcher(name).matches())
                                // Only a URL's DATASOURCE is a part of its address.
                                .filter(name -> !name.equals("DATASOURCE") || Objects.equals(connector, "httppull"))
                                .allMatch(name -> Objects.equals(own.get(name), shown.get(name)));
        if (sameServer) {
            own.replaceAll((name, value) -> Objects.equals(value, shown.get(name)) ? secret.get(name) : value);
        }
        return own;
    }

    private static Map<String, @Nullable Object> propertiesOf(Node node) {
        return node.settings().members().get(PROPERTIES) instanceof Map<?, ?> properties
                ? new LinkedHashMap<>(JsonObjects.object(properties))
                : new LinkedHashMap<>();
    }

    private static Map<String, @Nullable Object> with(Node node, Map<String, @Nullable Object> properties) {
        Map<String, @Nullable Object> settings =
                new LinkedHashMap<>(JsonObjects.object(node.settings().members()));
        if (!properties.isEmpty()) {
            settings.put(PROPERTIES, properties);
        }
        return settings;
    }
}
