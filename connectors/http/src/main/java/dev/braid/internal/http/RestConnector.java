package dev.braid.internal.http;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.internal.formats.send.SendSettings;
import java.util.List;

/** {@code TYPE="rest"}: rows that Braid sends to a URL. */
public final class RestConnector implements SinkConnector {
    @Override
    public String type() {
        return "rest";
    }

    @Override
    public List<String> properties() {
        return SendSettings.propertiesAnd(
                "URL", "METHOD", "HEADERS", "BODYTYPE", "TIMEOUT", "MAXATTEMPTS", "INSECURESKIPVERIFY");
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return new RestSink(endpoint, environment, Retries.Delay.onTimerOf(environment.commons()));
    }
}
