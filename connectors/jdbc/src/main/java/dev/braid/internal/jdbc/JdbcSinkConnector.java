package dev.braid.internal.jdbc;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.formats.outbox.SavedOutbox;
import java.util.List;

/** {@code TYPE="jdbc"} for sinks and actions. */
public class JdbcSinkConnector implements SinkConnector {
    /** {@code TYPE="sql"}. */
    public static final class ByEkuipersName extends JdbcSinkConnector {
        @Override
        public String type() {
            return "sql";
        }
    }

    @Override
    public String type() {
        return "jdbc";
    }

    @Override
    public List<String> properties() {
        return List.of(
                "URL",
                "DBURL",
                "USERNAME",
                "PASSWORD",
                "TABLE",
                "FIELDS",
                "KEYFIELD",
                "ROWKINDFIELD",
                SavedOutbox.GUARANTEE);
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return new JdbcSink(new EndpointSettings(endpoint), Database.of(endpoint, environment), environment);
    }
}
