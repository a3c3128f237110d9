package dev.braid.internal.cli;

import dev.braid.connector.Chunk;
import dev.braid.connector.Commons;
import dev.braid.connector.Connector;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.PolledReader;
import dev.braid.connector.Selection;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SinkWriter;
import dev.braid.connector.Source;
import dev.braid.connector.SourceConnector;
import dev.braid.connector.SourceReader;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.sql.Script;
import dev.braid.internal.sql.ScriptPlanner;
import dev.braid.internal.sql.rule.Definition;
import dev.braid.internal.sql.rule.Rule;
import dev.braid.internal.sql.rule.RulePlanner;
import dev.braid.internal.sql.rule.RuleSetting;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/** A running script or rule whose sources of {@code TYPE="hand"} are fed, and whose wall clock is moved, by a test. */
final class HandFedJob implements Environment, AutoCloseable {
    final BlockingQueue<String> warnings = new LinkedBlockingQueue<>();
    final Map<String, String> troubles = new ConcurrentHashMap<>();

    private final Path folder;
    private final Commons commons = new Commons();
    private final Map<String, Feed> feeds = new ConcurrentHashMap<>();
    private final BlockingQueue<String> rows = new LinkedBlockingQueue<>();
    private final Semaphore asked = new Semaphore(0);
    private final Connectors connectors;
    private volatile Instant now = Instant.ofEpochSecond(1000);
    private EmbeddedJob job;
    private CompletableFuture<Tally> running;

    HandFedJob(Path folder) {
        this.folder = folder;
        Connectors installed = Connectors.installed(this);
        this.connectors = new Connectors(
                this,
                List.of(new Sources(), installed.sourceConnector("file"), installed.sourceConnector("httppull")),
                List.of(new Sinks()));
    }

    void start(String script) {
        Endpoint out = new Endpoint("out", "hand", Map.of(), folder);
        start(ScriptPlanner.plan(
                new Script("test.sql", script, folder, Map.of(), name -> null, out, false), connectors));
    }

    void startRule(String sql, String... definitions) {
        Map<String, Definition> byName = new HashMap<>();
        for (String definition : definitions) {
            byName.put(definition.split(" ", -1)[2], Definition.parse(definition, limits()));
        }
        Rule rule = Rule.parse("{\"id\": \"r\", \"sql\": \"" + sql + "\", \"actions\": [{\"hand\": {}}]}", limits());
        start(RulePlanner.plan(rule, new RuleSetting(byName, Map.of(), folder, null, Map.of(), false), connectors));
    }

    /** Sends one record, given as names and values in turn. */
    void send(String source, Object... fields) {
        Map<Object, Object> record = new HashMap<>();
        for (int index = 0; index < fields.length; index += 2) {
            record.put(fields[index], fields[index + 1]);
        }
        feeds.computeIfAbsent(source, name -> new Feed()).add(record);
    }

    /** Moves the clock of a job that holds something timed, once it has taken in all that was sent and seen the time. */
    void pass(Duration span) throws InterruptedException {
        while (feeds.values().stream().anyMatch(feed -> !feed.waiting.isEmpty())) {
            asked.acquire();
        }
        int unused = asked.drainPermits();
        asked.acquire(2 * feeds.size());
        now = now.plus(span);
    }

    /** Waits for the next row, and gives its values. */
    String next() throws InterruptedException {
        return rows.take();
    }

    List<String> rest() {
        return List.copyOf(rows);
    }

    Tally awaitEnd() {
        return running.join();
    }

    Tally drain() {
        job.drain();
        return awaitEnd();
    }

    @Override
    public void close() {
        try (commons) {
            if (running != null && !running.isDone()) {
                drain();
            }
        }
    }

    private void start(Plan plan) {
        job = new EmbeddedJob(plan, connectors, new JobOptions(1, null));
        running = CompletableFuture.supplyAsync(job::run, task -> new Thread(task).start());
    }

    @Override
    public Clock clock() {
        return ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    }

    @Override
    public Commons commons() {
        return commons;
    }

    @Override
    public void reportTrouble(String endpointName, String trouble) {
        troubles.compute(endpointName, (name, old) -> trouble);
    }

    @Override
    public void warn(String warning) {
        warnings.add(warning);
    }

    private abstract static class ByHand implements Connector {
        @Override
        public String type() {
            return "hand";
        }

        @Override
        public List<String> properties() {
            return List.of();
        }
    }

    private final class Sources extends ByHand implements SourceConnector {
        @Override
        public Source open(Endpoint endpoint, Environment environment) {
            return feeds.computeIfAbsent(endpoint.name(), name -> new Feed());
        }
    }

    private final class Sinks extends ByHand implements SinkConnector, Sink, SinkWriter {
        @Override
        public Sink open(Endpoint endpoint, Environment environment) {
            return this;
        }

        @Override
        public SinkWriter start(List<Layout> layouts) {
            return this;
        }

        @Override
        public Parcel encode(int query, RowBuffer encoded) {
            List<String> texts = new ArrayList<>();
            encoded.forEach(row -> texts.add(row.toString().replace('"', '\'')));
            return () -> rows.addAll(texts);
        }

        @Override
        public void flush() {}

        @Override
        public void finish() {}

        @Override
        public void close() {}
    }

    private final class Feed implements Source, PolledReader {
        private final Queue<Map<Object, Object>> waiting = new ConcurrentLinkedQueue<>();
        private volatile Runnable listener = () -> {};
        private Selection selection;
        private long position;

        void add(Map<Object, Object> record) {
            waiting.add(record);
            listener.run();
        }

        @Override
        public boolean isReady() {
            // A job lets time pass between one asking and the next.
            asked.release();
            return !waiting.isEmpty();
        }

        @Override
        public void whenReady(Runnable ready) {
            listener = ready;
        }

        @Override
        public Chunk next() {
            Map<Object, Object> record = waiting.remove();
            return records -> {
                RowBuilder row = records.begin(0, ++position);
                for (Selection.Field field : selection.fields()) {
                    if (record.containsKey(field.name())) {
                        row.addValue(record.get(field.name()));
                    } else {
                        row.addMissing();
                    }
                }
                records.commit(new byte[0], 0, 0);
            };
        }

        @Override
        public SourceReader read(Selection wanted) {
            selection = wanted;
            return this;
        }

        @Override
        public List<String> metadata() {
            return List.of("rowkind");
        }

        @Override
        public boolean isLive() {
            return true;
        }

        @Override
        public String position(int part, long offset) {
            return "hand:" + offset;
        }

        @Override
        public void close() {}
    }
}
