package dev.braid.internal.runtime.job;

import dev.braid.connector.Connector;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.harness.PlanBuilder;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/** Runs a plan once on the embedded engine, between sources and sinks in memory. */
public final class MemoryJob implements Environment {
    final BlockingQueue<String> warnings = new LinkedBlockingQueue<>();
    final MemorySink rejects = new MemorySink();
    private final Map<String, MemorySource> sources = new HashMap<>();
    private final Map<String, MemorySink> sinks = new HashMap<>();
    private Clock clock = Clock.systemUTC();

    MemorySource source(String name, List<MemorySource.Line> lines) {
        MemorySource source = new MemorySource(name, lines);
        sources.put(name, source);
        return source;
    }

    MemorySource source(String name, MemorySource.Line... lines) {
        return source(name, List.of(lines));
    }

    synchronized MemorySink sink(String name) {
        return sinks.computeIfAbsent(name, unused -> new MemorySink());
    }

    Tally run(PlanBuilder plan) {
        return run(plan.build(), 2, 256);
    }

    Tally run(Plan plan, int threads, int rowsPerTurn) {
        return prepare(plan, threads, rowsPerTurn, Clock.fixed(Instant.EPOCH.plusSeconds(1), ZoneOffset.UTC))
                .run();
    }

    EmbeddedJob prepare(Plan plan, int threads, int rowsPerTurn, Clock wallClock) {
        clock = wallClock;
        return new EmbeddedJob(plan, connectors(this), new JobOptions(threads, rowsPerTurn, rejects));
    }

    public Connectors connectors(Environment environment) {
        return connectors(environment, sources::get, this::sink);
    }

    /** Connectors that find each source and sink by its name. */
    static Connectors connectors(
            Environment environment, Function<String, Source> sources, Function<String, Sink> sinks) {
        return new Connectors(environment, List.of(new Sources(sources)), List.of(new Sinks(sinks)));
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public void warn(String warning) {
        warnings.add(warning);
    }

    private abstract static class InMemory implements Connector {
        @Override
        public String type() {
            return PlanBuilder.CONNECTOR;
        }

        @Override
        public List<String> properties() {
            return List.of();
        }
    }

    private static final class Sources extends InMemory implements SourceConnector {
        private final Function<String, Source> byName;

        Sources(Function<String, Source> byName) {
            this.byName = byName;
        }

        @Override
        public Source open(Endpoint endpoint, Environment environment) {
            return byName.apply(endpoint.name());
        }
    }

    private static final class Sinks extends InMemory implements SinkConnector {
        private final Function<String, Sink> byName;

        Sinks(Function<String, Sink> byName) {
            this.byName = byName;
        }

        @Override
        public Sink open(Endpoint endpoint, Environment environment) {
            return byName.apply(endpoint.name());
        }
    }
}
