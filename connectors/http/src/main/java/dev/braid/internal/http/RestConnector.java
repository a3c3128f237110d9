package dev.braid.internal.http;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import java.util.List;

/** {@code TYPE="rest"}: rows that Braid sends to a URL. */
public final class RestConnector implements SinkConnector {
    @Override
    public String type() {
        return "rest";
    }

    @Override
    public List<String> properties() {
        return List.of("URL", "METHOD", "HEADERS", "TIMEOUT", "MAXATTEMPTS", "BATCHSIZE", "FORMAT", "DELIMITER");
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return new RestSink(endpoint, environment, Retries.REAL_TIME);
    }
}
