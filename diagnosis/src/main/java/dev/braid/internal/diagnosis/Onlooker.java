package dev.braid.internal.diagnosis;

import dev.braid.connector.Connector;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SinkWriter;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.row.RowBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;

/** Connectors for a job that must leave no trace: it writes nowhere, and takes nothing from a job that reads the same. */
public final class Onlooker {
    /** The type of memory topics. */
    public static final String TOPICS = "memory";

    private static final Pattern SHARED_SUBSCRIPTION = Pattern.compile("^\\$share/[^/]*/");

    private Onlooker() {}

    /** With {@code ownTopics}, memory topics are still written: no job but those of the same question can read them. */
    public static Connectors connectors(Environment environment, boolean ownTopics) {
        List<SourceConnector> sources = new ArrayList<>();
        ServiceLoader.load(SourceConnector.class).forEach(connector -> sources.add(new QuietSources(connector)));
        List<SinkConnector> sinks = new ArrayList<>();
        ServiceLoader.load(SinkConnector.class)
                .forEach(connector ->
                        sinks.add(ownTopics && connector.type().equals(TOPICS) ? connector : new MuteSinks(connector)));
        return new Connectors(environment, sources, sinks);
    }

    /** The same source, less what would make another reader of it lose records or its place. */
    static Endpoint unobtrusive(Endpoint source) {
        Map<String, String> properties = new HashMap<>(source.properties());
        switch (source.type()) {
            case "kafka" -> {
                if (properties.keySet().removeAll(Set.of("GROUPID", "GROUP.ID"))) {
                    // Beside a group it means nothing.
                    properties.remove("PARTITION");
                }
                properties.keySet().removeAll(Set.of("CLIENT.ID", "GROUP.INSTANCE.ID"));
            }
            case "mqtt" -> {
                properties.keySet().removeAll(Set.of("CLIENTID", "SHARED"));
                for (String filter : List.of("DATASOURCE", "TOPIC")) {
                    properties.computeIfPresent(
                            filter,
                            (name, topic) -> SHARED_SUBSCRIPTION.matcher(topic).replaceFirst(""));
                }
            }
            case "file" -> {
                properties.remove("MOVETO");
                String action = properties.remove("ACTIONAFTERREAD");
                if (action != null && !action.equals("0")) {
                    // It stays live, and yet does not read again the files that it leaves.
                    properties.put("INTERVAL", "365d");
                }
            }
            default -> {}
        }
        return new Endpoint(source.name(), source.type(), properties, source.baseFolder());
    }

    /** Takes the same properties as a real connector. */
    private abstract static class StandIn implements Connector {
        private final Connector real;

        StandIn(Connector real) {
            this.real = real;
        }

        @Override
        public String type() {
            return real.type();
        }

        @Override
        public List<String> properties() {
            return real.properties();
        }

        @Override
        public Optional<String> howToPassValuesTo(String property) {
            return real.howToPassValuesTo(property);
        }

        @Override
        public boolean takes(String property) {
            return real.takes(property);
        }
    }

    private static final class QuietSources extends StandIn implements SourceConnector {
        private final SourceConnector sources;

        QuietSources(SourceConnector sources) {
            super(sources);
            this.sources = sources;
        }

        @Override
        public boolean hasOwnTime() {
            return sources.hasOwnTime();
        }

        @Override
        public Source open(Endpoint endpoint, Environment environment) {
            return sources.open(unobtrusive(endpoint), environment);
        }
    }

    private static final class MuteSinks extends StandIn implements SinkConnector {
        MuteSinks(SinkConnector sinks) {
            super(sinks);
        }

        @Override
        public Sink open(Endpoint endpoint, Environment environment) {
            return layouts -> new MuteWriter();
        }
    }

    private static final class MuteWriter implements SinkWriter {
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
