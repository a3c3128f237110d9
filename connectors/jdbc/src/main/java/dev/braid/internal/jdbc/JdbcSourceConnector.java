package dev.braid.internal.jdbc;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import dev.braid.internal.core.connect.EndpointSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code TYPE="jdbc"} for streams and tables. */
public class JdbcSourceConnector implements SourceConnector {
    /** {@code TYPE="sql"}. */
    public static final class ByEkuipersName extends JdbcSourceConnector {
        @Override
        public String type() {
            return "sql";
        }
    }

    static final int MOST_PARAMETERS = 9;

    @Override
    public String type() {
        return "jdbc";
    }

    @Override
    public List<String> properties() {
        List<String> names = new ArrayList<>(List.of(
                "URL",
                "DBURL",
                "USERNAME",
                "PASSWORD",
                "DATASOURCE",
                "TABLE",
                "QUERY",
                "INCREASING",
                "AFTER",
                "INTERVAL",
                "CACHE",
                "INTERNALSQLQUERYCFG",
                "TEMPLATESQLQUERYCFG"));
        for (int number = 1; number <= MOST_PARAMETERS; number++) {
            names.add("PARAMETER" + number);
        }
        return names;
    }

    @Override
    public Optional<String> howToPassValuesTo(String property) {
        return property.equals("QUERY")
                ? Optional.of("Write ? there, and give PARAMETER1=\"${name}\".")
                : Optional.empty();
    }

    @Override
    public Source open(Endpoint endpoint, Environment environment) {
        return new JdbcSource(
                new EndpointSettings(EkuiperQuery.translate(endpoint)),
                Database.of(endpoint, environment),
                environment);
    }
}
