package dev.braid.internal.mqtt;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.internal.formats.send.SendSettings;
import java.util.List;

/** Publishes to a topic. Every job loads this class, so it must load no other until it opens a sink. */
public final class MqttSinkConnector implements SinkConnector {
    @Override
    public String type() {
        return "mqtt";
    }

    @Override
    public List<String> properties() {
        return MqttProperties.sharedAnd(SendSettings.propertiesAnd("RETAINED"));
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return MqttSink.open(endpoint, environment);
    }
}
