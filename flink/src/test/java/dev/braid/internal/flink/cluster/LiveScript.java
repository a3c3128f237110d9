package dev.braid.internal.flink.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.flink.job.PlannedScript;
import dev.braid.internal.runtime.EmbeddedJob;
import dev.braid.internal.runtime.JobOptions;
import dev.braid.internal.runtime.remote.ClusterSettings;
import dev.braid.internal.runtime.remote.RemoteEngine;
import dev.braid.internal.runtime.remote.RemoteRun;
import dev.braid.internal.runtime.remote.Submission;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** A script with live sources, on either engine, which a test watches and then ends. */
final class LiveScript extends PlannedScript implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private RemoteRun run;
    private CompletableFuture<Tally> end;

    LiveScript(String script, Path folder) {
        super(script, folder);
    }

    /** Runs it on the embedded engine until it has read so many records, and drains it. */
    Tally embedded(long records) throws Exception {
        EmbeddedJob job = new EmbeddedJob(plan, connectors, new JobOptions(2, null));
        start(job::run);
        awaitUntil(
                "the embedded engine has read everything",
                () -> recordsIn(job.headway().tally()) >= records);
        job.drain();
        return end.get();
    }

    LiveScript submit(ClusterSettings settings) {

        run = RemoteEngine.installed().orElseThrow().submit(Submission.of("test", plan, connectors, null, settings));
        start(run::await);
        return this;
    }

    void awaitRead(long records) throws Exception {
        awaitUntil(records + " records have been read", () -> recordsIn(run.tallySoFar()) >= records);
    }

    /** How many rows of a step's input have had their outcome. */
    long settled(String step, String input) {
        return run.tallySoFar().steps().stream()
                .filter(counts -> counts.name().equals(step))
                .map(counts -> counts.inputs().get(input))
                .mapToLong(account -> account.in() - account.of(Outcome.PENDING))
                .sum();
    }

    /** Returns the lines once there are so many. */
    List<String> awaitPrinted(int lines) throws Exception {
        awaitUntil(lines + " lines have been printed", () -> printed().size() >= lines);
        return printed();
    }

    /** Fails at once if the job does. */
    void awaitUntil(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            assertThat(deadline - System.nanoTime())
                    .as("the time left to wait until " + what)
                    .isPositive();
            try {
                throw new AssertionError("The job ended before " + what + ": " + end.get(50, TimeUnit.MILLISECONDS));
            } catch (TimeoutException stillRunning) {
                // So the condition may yet come true.
            }
        }
    }

    Tally drain() throws Exception {
        run.drain();
        return end.get();
    }

    Tally suspend() throws Exception {
        run.suspend();
        return end.get();
    }

    @Override
    public void close() {
        if (run != null) {
            run.close();
        }
        commons.close();
    }

    private void start(Supplier<Tally> job) {
        end = CompletableFuture.supplyAsync(job, task -> new Thread(task, "live-script").start());
    }

    private boolean isLive(String source) {
        return plan.steps().stream()
                .anyMatch(step -> step.name().equals(source) && step.operation() instanceof Scan scan && scan.live());
    }

    /** Those of its live sources. */
    private long recordsIn(Tally tally) {
        return tally.sources().entrySet().stream()
                .filter(source -> isLive(source.getKey()))
                .mapToLong(source -> source.getValue().in())
                .sum();
    }
}
