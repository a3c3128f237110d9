package dev.braid.internal.kafka;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.internal.formats.outbox.SavedOutbox;
import dev.braid.internal.formats.send.SendSettings;
import java.util.List;

/** Writes to a topic. Every job loads this class, so it must load no other until it opens a sink. */
public final class KafkaSinkConnector implements SinkConnector {
    @Override
    public String type() {
        return "kafka";
    }

    @Override
    public List<String> properties() {
        return KafkaProperties.sharedAnd(SendSettings.propertiesAnd(
                "KEY", "HEADERS", "CARRY", "REQUIREDACKS", "MAXATTEMPTS", SavedOutbox.GUARANTEE));
    }

    @Override
    public boolean takes(String property) {
        return KafkaProperties.isOfClient(property) || properties().contains(property);
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return KafkaSink.open(endpoint, environment);
    }
}
