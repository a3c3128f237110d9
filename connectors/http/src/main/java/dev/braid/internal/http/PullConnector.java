package dev.braid.internal.http;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import java.util.List;

/** {@code TYPE="httppull"}: records that Braid fetches. */
public final class PullConnector implements SourceConnector {
    @Override
    public String type() {
        return "httppull";
    }

    @Override
    public List<String> properties() {
        return List.of(
                "URL",
                "DATASOURCE",
                "METHOD",
                "HEADERS",
                "BODY",
                "BODYTYPE",
                "INSECURESKIPVERIFY",
                "INTERVAL",
                "TIMEOUT",
                "INCREMENTAL",
                "FINITE",
                "MAXATTEMPTS",
                "FORMAT",
                "DELIMITER",
                "SCHEMA");
    }

    @Override
    public Source open(Endpoint endpoint, Environment environment) {
        return new PullSource(endpoint, environment);
    }
}
