package dev.braid.internal.sql.rule;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Selection;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SinkWriter;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import dev.braid.connector.SourceReader;
import dev.braid.internal.core.connect.Connectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Connectors that can be planned with and not run: a live {@code mqtt}, a finite {@code file}, and two sinks. */
final class Stubs implements Environment {
    final List<String> opened = new ArrayList<>();

    Connectors connectors() {
        return new Connectors(
                this, List.of(new Input("mqtt"), new Input("file")), List.of(new Output("log"), new Output("rest")));
    }

    @Override
    public void warn(String warning) {
        throw new AssertionError("the planner's warnings belong in the plan: " + warning);
    }

    private final class Input implements SourceConnector, Source {
        private final String type;

        Input(String type) {
            this.type = type;
        }

        @Override
        public String type() {
            return type;
        }

        @Override
        public List<String> properties() {
            return List.of("DATASOURCE", "SERVER", "QOS", "TIMEOUT");
        }

        @Override
        public Source open(Endpoint endpoint, Environment environment) {
            opened.add(endpoint.name());
            return this;
        }

        @Override
        public boolean isLive() {
            return type.equals("mqtt");
        }

        @Override
        public boolean canBeReadAgain() {
            return !isLive();
        }

        @Override
        public List<String> metadata() {
            return List.of("topic", "messageId");
        }

        @Override
        public String position(int part, long offset) {
            return type + ":" + offset;
        }

        @Override
        public SourceReader read(Selection selection) {
            throw new AssertionError("planning must not read");
        }
    }

    private record Output(String type) implements SinkConnector, Sink {
        @Override
        public List<String> properties() {
            return List.of("METHOD", "HEADERS", "TIMEOUT", "SENDSINGLE", "DATATEMPLATE");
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
        public Sink open(Endpoint endpoint, Environment environment) {
            return this;
        }

        @Override
        public SinkWriter start(List<Layout> layouts) {
            throw new AssertionError("planning must not write");
        }
    }
}
