package dev.braid.internal.api.run;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Commons;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.api.node.Blueprint;
import dev.braid.internal.api.node.ShippedTopology;
import dev.braid.internal.core.explain.Explanation;
import dev.braid.internal.runtime.remote.Blueprint.Parts;
import dev.braid.internal.runtime.remote.ClusterSettings;
import dev.braid.internal.runtime.remote.RemoteEngine;
import dev.braid.internal.runtime.remote.RemoteRun;
import dev.braid.internal.runtime.remote.Submission;
import dev.braid.streams.tally.Tally;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Submits a job to Flink, and follows it. */
public final class RemoteRunner extends Runner {
    /** See {@link ClusterSettings}. */
    public record Venue(@Nullable String cluster, int parallelism, Map<String, String> options) {}

    private final RemoteEngine engine = RemoteEngine.installed().orElseThrow(RemoteRunner::notInstalled);
    private final Commons commons = new Commons();
    private final Submission submission;

    /** What has been asked of the job while it had not been submitted. It is the lock for {@link #run} too. */
    private final List<Consumer<RemoteRun>> earlyRequests = new ArrayList<>();

    private volatile @Nullable RemoteRun run;
    private volatile Tally lastHeard;

    public RemoteRunner(Blueprint topology, Properties properties, Venue venue) {
        JobProperties given = JobProperties.of(properties);
        ClusterSettings settings = new ClusterSettings(
                venue.cluster(),
                venue.parallelism(),
                given.stateLocation(),
                given.checkpointInterval(),
                venue.options());
        String name = given.all().getOrDefault("application.id", "braid").toString();
        ShippedTopology shipped = new ShippedTopology(topology, given.all());
        try {
            Parts own = shipped.prepare(new JobEnvironment(given.limits(), Clock.systemUTC(), commons));
            this.submission = new Submission(name, shipped, own, null, settings);
        } catch (RuntimeException | Error e) {
            commons.close();
            throw e;
        }
        this.lastHeard = TallyView.beforeAnyRecord(submission.own().plan());
    }

    @Override
    public void drain(boolean finiteSourcesToo) {
        ask(RemoteRun::drain);
    }

    @Override
    public void halt() {
        ask(RemoteRun::suspend);
    }

    @Override
    public Tally tally() {
        RemoteRun running = run;
        if (running == null) {
            return lastHeard;
        }
        return new TallyView(running.tallySoFar());
    }

    @Override
    public String describe() {
        return String.join("\n", Explanation.of(submission.own().plan()));
    }

    @Override
    boolean keepsState() {
        return submission.settings().state() != null;
    }

    @Override
    void open() {
        RemoteRun submitted;
        try {
            submitted = engine.submit(submission);
        } catch (RuntimeException | Error e) {
            discard();
            throw e;
        }
        synchronized (earlyRequests) {
            run = submitted;
            earlyRequests.forEach(request -> request.accept(submitted));
        }
    }

    @Override
    Tally runAndFree() {
        try (commons;
                RemoteRun running = requireNonNull(run)) {
            try {
                lastHeard = new TallyView(running.await());
                return lastHeard;
            } finally {
                run = null;
            }
        }
    }

    @Override
    void discard() {
        commons.close();
    }

    private void ask(Consumer<RemoteRun> request) {
        synchronized (earlyRequests) {
            RemoteRun running = run;
            if (running == null) {
                earlyRequests.add(request);
            } else {
                request.accept(running);
            }
        }
    }

    private static BraidException notInstalled() {
        return new BraidException(
                ErrorCode.MISSING_SETTING,
                "The job is to run on Flink, and Braid's engine for it is not on the class path.",
                "Depend on dev.braid:braid-flink. If Flink's RocksDB state backend is there too, exclude"
                        + " org.rocksdb:rocksdbjni from braid-api, since the two have classes of the same names.");
    }
}
