package dev.braid.internal.basic;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.formats.send.SendSettings;
import java.util.List;

/** {@code TYPE="nop"}: messages are made, and go nowhere unless they are logged. */
public final class NopConnector implements SinkConnector {
    @Override
    public String type() {
        return "nop";
    }

    @Override
    public List<String> properties() {
        return SendSettings.propertiesAnd("LOG");
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return LogSink.open(endpoint, environment, new EndpointSettings(endpoint).flag("LOG"));
    }
}
