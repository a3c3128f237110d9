package dev.braid.internal.basic;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.internal.formats.send.SendSettings;
import java.util.List;

/** {@code TYPE="log"}: a line of the log for each message. */
public final class LogConnector implements SinkConnector {
    @Override
    public String type() {
        return "log";
    }

    @Override
    public List<String> properties() {
        return SendSettings.PROPERTIES;
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return LogSink.open(endpoint, environment, true);
    }
}
