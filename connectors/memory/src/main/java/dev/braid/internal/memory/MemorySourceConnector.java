package dev.braid.internal.memory;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import java.util.List;

/** {@code TYPE="memory"} for streams and tables. */
public final class MemorySourceConnector implements SourceConnector {
    @Override
    public String type() {
        return "memory";
    }

    @Override
    public List<String> properties() {
        return List.of("DATASOURCE", "FORMAT", "DELIMITER", "SCHEMA");
    }

    @Override
    public Source open(Endpoint endpoint, Environment environment) {
        return new MemorySource(endpoint, environment);
    }
}
