package dev.braid.internal.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Commons;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Source;
import dev.braid.error.BraidException;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.checkpoint.Durability;
import dev.braid.internal.sql.Script;
import dev.braid.internal.sql.ScriptPlanner;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A script that runs on a thread of its own, with its rows and warnings kept. */
final class TestJob extends TestEnvironment {

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final Connectors connectors;
    private final EmbeddedJob job;
    private final FutureTask<?> running;

    /** Plans the script, and does not yet run it. */
    TestJob(Path folder, String script) {
        this(folder, script, new Commons());
    }

    TestJob(Path folder, String script, Commons shared) {
        this(folder, script, shared, null);
    }

    TestJob(Path folder, String script, Commons shared, @Nullable Durability durability) {
        commons = shared;
        connectors = Connectors.installed(this);
        Endpoint rows = new Endpoint("rows", "file", Map.of("PATH", "-"), folder);
        Plan plan = ScriptPlanner.plan(
                new Script("test.sql", script, folder, Map.of(), name -> null, rows, false), connectors);
        job = new EmbeddedJob(plan, connectors, new JobOptions(2, null).keeping(durability));
        running = new FutureTask<>(job::run);
    }

    static TestJob start(Path folder, String script) {
        return new TestJob(folder, script).start();
    }

    TestJob start() {
        Thread thread = new Thread(running, "test job");
        thread.setDaemon(true);
        thread.start();
        return this;
    }

    List<String> suspend() throws InterruptedException {
        job.suspend();
        return finish();
    }

    /** The source of this name, which the script has opened. */
    Source source(String name) {
        return connectors.source(new Endpoint(name, "mqtt", Map.of(), Path.of(".")));
    }

    TestJob awaitListening(String name) throws InterruptedException {
        await(name + " listens", source(name)::isListening);
        return this;
    }

    TestJob awaitRows(int count) throws InterruptedException {
        await("there are " + count + " rows", () -> rows().size() >= count);
        return this;
    }

    List<String> rows() {
        return output.toString(UTF_8).lines().toList();
    }

    long recordsRead() {
        return job.headway().tally().sources().values().stream()
                .mapToLong(Account::in)
                .sum();
    }

    boolean hasEnded() {
        return running.isDone();
    }

    List<String> drain() throws InterruptedException {
        job.drain();
        return finish();
    }

    /** Waits for the end, and throws what the job threw. */
    List<String> finish() throws InterruptedException {
        try {
            running.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof BraidException error ? error : new IllegalStateException(e);
        }
        return rows();
    }

    @Override
    public Clock clock() {
        return Clock.systemUTC();
    }

    @Override
    public OutputStream standardOutput() {
        return output;
    }

    private void await(String what, BooleanSupplier condition) throws InterruptedException {
        Await.until(what, () -> hasEnded() || condition.getAsBoolean());
        if (hasEnded()) {
            finish();
        }
    }
}
