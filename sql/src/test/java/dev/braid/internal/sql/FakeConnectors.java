package dev.braid.internal.sql;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SinkWriter;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Sources that are only looked at. A path's ending says what it is like: {@code .csv} has the columns of {@link
 * #HEADERS}, {@code .iso} has text times, {@code -} and {@code .live} are live, and {@code .missing} is not there.
 */
final class FakeConnectors implements Environment {
    static final Map<String, List<String>> HEADERS = Map.of(
            "customers.csv", List.of("id", "Name", "Address"),
            "accounts.csv", List.of("id", "Name", "amount"),
            "bank.csv", List.of("ref", "amount", "currency"));

    final List<String> opened = new ArrayList<>();
    final List<String> sampled = new ArrayList<>();
    private final Limits limits;

    FakeConnectors(Limits limits) {
        this.limits = limits;
    }

    Connectors connectors() {
        return new Connectors(this, List.of(new Sources()), List.of(new Sinks()));
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public void warn(String warning) {
        throw new AssertionError("the planner's warnings belong in the plan: " + warning);
    }

    private final class Sources implements SourceConnector {
        @Override
        public String type() {
            return "file";
        }

        @Override
        public List<String> properties() {
            return List.of("DATASOURCE", "FORMAT", "DELIMITER");
        }

        @Override
        public boolean takes(String property) {
            return property.equals("QUERY") || properties().contains(property);
        }

        @Override
        public Optional<String> howToPassValuesTo(String property) {
            return property.equals("QUERY") ? Optional.of("Give a parameter.") : Optional.empty();
        }

        @Override
        public Source open(Endpoint endpoint, Environment environment) {
            String path = endpoint.property("DATASOURCE").orElseThrow();
            if (path.endsWith(".missing")) {
                throw new BraidException(ErrorCode.INPUT_NOT_FOUND, "There is no " + path + ".", "Check the path.");
            }
            opened.add(endpoint.name());
            return new FakeSource(path);
        }
    }

    private final class FakeSource implements Source {
        private final String path;

        FakeSource(String path) {
            this.path = path;
        }

        @Override
        public boolean isLive() {
            return path.equals("-") || path.endsWith(".live");
        }

        @Override
        public boolean canBeReadAgain() {
            return !isLive();
        }

        @Override
        public Optional<List<String>> columns() {
            return Optional.ofNullable(HEADERS.get(path));
        }

        @Override
        public List<Map<String, Object>> sample() {
            sampled.add(path);
            return List.of(Map.of("ts", path.endsWith(".iso") ? "2024-03-01T12:00:00Z" : 1_700_000_000_000L));
        }

        @Override
        public String position(int part, long offset) {
            return path + ":" + offset;
        }

        @Override
        public SourceReader read(Selection selection) {
            throw new AssertionError("planning must not read " + path);
        }
    }

    private final class Sinks implements SinkConnector {
        @Override
        public String type() {
            return "file";
        }

        @Override
        public List<String> properties() {
            return List.of("PATH");
        }

        @Override
        public Sink open(Endpoint endpoint, Environment environment) {
            opened.add(endpoint.name());
            return new Sink() {
                @Override
                public SinkWriter start(List<Layout> layouts) {
                    throw new AssertionError("planning must not write " + endpoint.name());
                }
            };
        }
    }
}
