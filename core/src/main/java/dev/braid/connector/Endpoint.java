package dev.braid.connector;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * A source or sink as a script defines it.
 *
 * @param name unique among the job's sources, or among its sinks
 * @param type the connector's {@code TYPE}, in lower case
 * @param properties the connector's own properties, with names in upper case
 * @param baseFolder where relative paths start
 */
public record Endpoint(String name, String type, Map<String, String> properties, Path baseFolder) {
    public Endpoint {
        properties = Map.copyOf(properties);
    }

    public Optional<String> property(String propertyName) {
        return Optional.ofNullable(properties.get(propertyName));
    }
}
