package dev.braid.internal.api.edge;

import dev.braid.connector.Connector;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SinkWriter;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.row.RowBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opens the sources that a planner has registered, and sinks whose records have been dealt with before they get here. */
public final class ObjectConnector {
    public static final String TYPE = "java";

    private final Map<String, Source> sources = new HashMap<>();

    public Endpoint register(String name, Source source) {
        sources.put(name, source);
        return endpoint(name);
    }

    public static Endpoint endpoint(String name) {
        return new Endpoint(name, TYPE, Map.of(), Path.of(""));
    }

    /** This connector, and those given. */
    public Connectors with(Environment environment, Iterable<SourceConnector> others, Iterable<SinkConnector> sinks) {
        List<SourceConnector> allSources = new ArrayList<>();
        others.forEach(allSources::add);
        allSources.add(new Reading());
        List<SinkConnector> allSinks = new ArrayList<>();
        sinks.forEach(allSinks::add);
        allSinks.add(new Discarding());
        return new Connectors(environment, allSources, allSinks);
    }

    private abstract static class Own implements Connector {
        @Override
        public String type() {
            return TYPE;
        }

        @Override
        public List<String> properties() {
            return List.of();
        }
    }

    private final class Reading extends Own implements SourceConnector {
        @Override
        public Source open(Endpoint endpoint, Environment environment) {
            Source source = sources.get(endpoint.name());
            if (source == null) {
                throw new BraidException(
                        ErrorCode.INVALID_PROPERTY,
                        "TYPE=\"" + TYPE + "\" cannot be given by hand.",
                        "Use From.values or From.records.");
            }
            return source;
        }
    }

    private static final class Discarding extends Own implements SinkConnector, Sink, SinkWriter {
        @Override
        public Sink open(Endpoint endpoint, Environment environment) {
            return this;
        }

        @Override
        public SinkWriter start(List<Layout> layouts) {
            return this;
        }

        @Override
        public Parcel encode(int query, RowBuffer rows) {
            return () -> {};
        }

        @Override
        public void flush() {}

        @Override
        public void finish() {}

        @Override
        public void close() {}
    }
}
