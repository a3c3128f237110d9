package dev.braid.internal.mqtt;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import java.util.List;

/** Subscribes to a topic filter. Every job loads this class, so it must load no other until it opens a source. */
public final class MqttSourceConnector implements SourceConnector {
    @Override
    public String type() {
        return "mqtt";
    }

    @Override
    public List<String> properties() {
        return MqttProperties.sharedAnd(List.of("DATASOURCE", "SHARED", "FORMAT", "DELIMITER", "SCHEMA"));
    }

    @Override
    public Source open(Endpoint endpoint, Environment environment) {
        return MqttSource.open(endpoint, environment);
    }
}
