package dev.braid.internal.http;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import java.util.List;

/** {@code TYPE="httppush"}: records that are sent to Braid. */
public final class PushConnector implements SourceConnector {
    @Override
    public String type() {
        return "httppush";
    }

    @Override
    public List<String> properties() {
        return List.of("DATASOURCE", "METHOD", "PORT", "BIND", "TOKEN", "FORMAT", "DELIMITER", "SCHEMA");
    }

    @Override
    public Source open(Endpoint endpoint, Environment environment) {
        return new PushSource(endpoint, environment);
    }
}
