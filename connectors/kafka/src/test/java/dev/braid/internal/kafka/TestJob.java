package dev.braid.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.checkpoint.Durability;
import dev.braid.internal.runtime.checkpoint.StateFolder;
import dev.braid.internal.sql.Script;
import dev.braid.internal.sql.ScriptPlanner;
import dev.braid.internal.sql.rule.Definition;
import dev.braid.internal.sql.rule.Rule;
import dev.braid.internal.sql.rule.RulePlanner;
import dev.braid.internal.sql.rule.RuleSetting;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;

/** A script or rule that runs on a thread of its own, with its rows, rejects and warnings kept. */
final class TestJob extends TestEnvironment implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final Path folder;
    private final Durability durability;
    private final Connectors connectors = Connectors.installed(this);
    private EmbeddedJob job;
    private FutureTask<Tally> running;

    private TestJob(Path folder, Durability durability) {
        this.durability = durability;
        this.folder = folder;
    }

    /** In the script, {@code KAFKA} stands for the type and the test broker's address. */
    static TestJob start(Path folder, String script) {
        return start(folder, script, null);
    }

    /** It keeps its state in the folder's {@code state}. */
    static TestJob resume(Path folder, Duration checkpointInterval, String script) {
        return start(
                folder, script, new Durability(new StateFolder(folder.resolve("state")), checkpointInterval, true, ""));
    }

    private static TestJob start(Path folder, String script, Durability durability) {
        TestJob job = new TestJob(folder, durability);
        String text = script.replace(
                "KAFKA", "TYPE='kafka', BROKERS='" + KafkaBroker.shared().address() + "'");
        Endpoint rows = new Endpoint("rows", "file", Map.of("PATH", "-"), folder);
        job.run(ScriptPlanner.plan(
                new Script("test.sql", text, folder, Map.of(), name -> null, rows, true), job.connectors));
        return job;
    }

    /** The rule reads the stream {@code s}, and has a Kafka action with these further properties. */
    static TestJob startRule(Path folder, String stream, String sql, String action, String options) {
        TestJob job = new TestJob(folder, null);
        String address = KafkaBroker.shared().address();
        Rule rule = Rule.parse("""
        {"id": "r", "sql": "%s", "actions": [{"kafka": {"brokers": "%s", %s}}], "options": {%s}}
        """.formatted(sql, address, action, options), job.limits);
        Map<String, Definition> streams = Map.of("s", Definition.parse(stream, job.limits));
        RuleSetting setting = new RuleSetting(
                streams,
                Map.of("kafka", Map.of("default", Map.of("brokers", address, "fetch.min.bytes", 1L))),
                folder,
                null,
                Map.of(),
                true);
        job.run(RulePlanner.plan(rule, setting, job.connectors));
        return job;
    }

    static List<String> rowsOf(Path folder, String script) throws InterruptedException {
        return start(folder, script).finish().rows();
    }

    private void run(Plan plan) {
        Endpoint rejects = new Endpoint("rejects", "file", Map.of("PATH", "rejects.jsonl"), folder);
        job = new EmbeddedJob(plan, connectors, new JobOptions(2, connectors.sink(rejects)).keeping(durability));
        running = new FutureTask<>(job::run);
        Thread thread = new Thread(running, "test job");
        thread.setDaemon(true);
        thread.start();
    }

    TestJob awaitListening(String name) throws InterruptedException {
        return await(name + " listens", connectors.source(new Endpoint(name, "kafka", Map.of(), folder))::isListening);
    }

    TestJob awaitRows(int count) throws InterruptedException {
        return await("there are " + count + " rows", () -> rows().size() >= count);
    }

    TestJob await(String what, BooleanSupplier condition) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (running.isDone()) {
                finish();
                assertThat(condition.getAsBoolean()).as(what).isTrue();
            }
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("the wait until " + what)
                    .isLessThan(PATIENCE);
            Thread.sleep(10);
        }
        return this;
    }

    List<String> rows() {
        return output.toString(UTF_8).lines().toList();
    }

    Tally tally() throws InterruptedException, ExecutionException {
        return running.get();
    }

    List<String> rejects() throws IOException {
        return Files.readAllLines(folder.resolve("rejects.jsonl"));
    }

    TestJob drain() throws InterruptedException {
        job.drain();
        return finish();
    }

    TestJob suspend() throws InterruptedException {
        job.suspend();
        return finish();
    }

    /** Waits until the sources have given so many records, in all runs together. */
    TestJob awaitRead(long count) throws InterruptedException {
        return await(
                count + " records are read",
                () -> job.headway().tally().sources().values().stream()
                                .mapToLong(Account::in)
                                .sum()
                        >= count);
    }

    /** Waits for the end, and throws what the job threw. */
    TestJob finish() throws InterruptedException {
        try {
            running.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof BraidException error ? error : new IllegalStateException(e);
        }
        return this;
    }

    @Override
    public void close() {
        job.drain();
    }

    @Override
    public Clock clock() {
        return Clock.systemUTC();
    }

    @Override
    public OutputStream standardOutput() {
        return output;
    }
}
