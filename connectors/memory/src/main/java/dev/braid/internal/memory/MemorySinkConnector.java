package dev.braid.internal.memory;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.internal.formats.send.SendSettings;
import java.util.List;

/** {@code TYPE="memory"} for sinks and actions. */
public final class MemorySinkConnector implements SinkConnector {
    @Override
    public String type() {
        return "memory";
    }

    @Override
    public List<String> properties() {
        return SendSettings.propertiesAnd("TOPIC", "ROWKINDFIELD");
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return new MemorySink(endpoint, environment);
    }
}
