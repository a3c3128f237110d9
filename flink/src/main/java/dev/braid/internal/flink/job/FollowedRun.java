package dev.braid.internal.flink.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.flink.sink.ClientSinks;
import dev.braid.internal.flink.submit.Cluster;
import dev.braid.internal.flink.submit.FlinkFaults;
import dev.braid.internal.flink.submit.StateStore;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.tally.Tallies;
import dev.braid.internal.runtime.Standing;
import dev.braid.internal.runtime.remote.RemoteRun;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.flink.client.cli.ClientOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/** A job on its cluster, as its client watches and stops it. */
final class FollowedRun implements RemoteRun {
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);
    private static final Duration BETWEEN_SAVEPOINTS = Duration.ofMillis(200);

    /** Flink takes no savepoint while a job starts or recovers. */
    private static final Duration PATIENCE_WITH_SAVEPOINTS = Duration.ofSeconds(60);

    private static final Duration PATIENCE_WITH_CANCELLING = Duration.ofSeconds(10);

    private final PreparedJob job;
    private final Cluster cluster;
    private final FlinkRun run;
    private final Duration longestSilence;
    private final ExecutorService errands = Executors.newCachedThreadPool(new ExecutorThreadFactory("braid-client"));
    private final AtomicBoolean isStopping = new AtomicBoolean();
    private volatile Consumer<String> setbackListener = sentence -> {};
    private volatile Report lastHeard = new Report("");
    private volatile boolean hasMoreToRead = true;
    private volatile @Nullable BraidException failureToStop;
    private boolean isDetached;
    private boolean isClosed;

    /** Submits the job, and from then on closes the cluster with itself. */
    FollowedRun(PreparedJob job, Cluster cluster, StreamGraph graph) throws Exception {
        this.job = job;
        this.cluster = cluster;
        this.longestSilence = job.settings.get(ClientOptions.CLIENT_HEARTBEAT_TIMEOUT);
        try (ClientSinks sinks = new ClientSinks(job.client)) {
            if (!sinks.steps().isEmpty() && cluster.outlastsClient()) {
                // If its client were killed, it would wait for ever, and keep its slots.
                graph.setInitialClientHeartbeatTimeout(longestSilence.toMillis());
            }
        }
        this.run = new FlinkRun(job.client, cluster.client(), graph);
        inBackground(this::watch);
    }

    @Override
    public Tally await() {
        Report sum;
        try {
            sum = run.await();
        } catch (Exception e) {
            BraidException unsaved = failureToStop;
            throw unsaved != null ? unsaved : FlinkFaults.explain(e);
        }
        Optional<StateStore.End> end = job.endSince(job.newestSnapshot());
        hasMoreToRead = job.state != null && end.isEmpty();
        if (end.isPresent() && sum.isEmpty()) {
            // The tally had finished before the last recovery, and Flink did not start it again.
            sum = job.countsAt(end.get());
        }
        if (!job.client.job.checkpoints() || job.end().isPresent()) {
            Tallies.checkAccounted(job.client.stages, sum);
        }
        return job.tallyOf(sum, true);
    }

    @Override
    public Tally tallySoFar() {
        try {
            lastHeard = run.reportSoFar();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception notNow) {
            // If the cluster stays silent, await says so.
        }
        return job.tallyOf(lastHeard, false);
    }

    @Override
    public Standing standing() {
        return new Standing(job.newestSnapshot(), hasMoreToRead);
    }

    @Override
    public void whenSetBack(Consumer<String> listener) {
        setbackListener = listener;
    }

    @Override
    public void suspend() {
        StateStore state = job.state;
        if (state == null) {
            drain();
        } else if (isStopping.compareAndSet(false, true)) {
            inBackground(() -> stopWithSavepoint(state));
        }
    }

    @Override
    public void drain() {
        if (isStopping.compareAndSet(false, true)) {
            inBackground(this::askToDrainUntilOver);
        }
    }

    /** Leaves the job running when this is closed, and gives its id. */
    synchronized String detach() {
        isDetached = true;
        return run.id().toHexString();
    }

    @Override
    public synchronized void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        errands.shutdownNow();
        try (cluster;
                run) {
            if (!isDetached) {
                cancel();
            }
        }
    }

    /** The wish is kept only in the JobManager's memory, which a failover or a rescaling clears. */
    private void askToDrainUntilOver() throws InterruptedException {
        do {
            run.drain();
        } while (!isOverWithin(BETWEEN_LOOKS));
    }

    private void stopWithSavepoint(StateStore state) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE_WITH_SAVEPOINTS.toNanos();
        do {
            try {
                // The canonical format, so that the next run may have another state backend.
                run.cluster()
                        .stopWithSavepoint(run.id(), false, state.stopsFolder(), SavepointFormatType.CANONICAL)
                        .get();
                return;
            } catch (ExecutionException e) {
                if (System.nanoTime() - deadline > 0) {
                    failureToStop = new BraidException(
                                    ErrorCode.STATE_UNWRITABLE,
                                    "No savepoint could be taken, so the job was cancelled: " + FlinkFaults.reasonOf(e)
                                            + ".",
                                    "Started again, it goes on from its last checkpoint.")
                            .causedBy(e);
                    cancel();
                    return;
                }
            }
        } while (!isOverWithin(BETWEEN_SAVEPOINTS));
    }

    /** Shows the cluster that the client is there, and the user what has gone wrong or is in doubt. */
    private void watch() throws InterruptedException {
        List<String> told = List.of();
        while (!isOverWithin(BETWEEN_LOOKS)) {
            if (run.hasClientSinks() && cluster.outlastsClient()) {
                Future<?> unused =
                        run.cluster().reportHeartbeat(run.id(), System.currentTimeMillis() + longestSilence.toMillis());
            }
            if (job.client.plan.hasLiveSource()) {
                Tally unused = tallySoFar();
            }
            try {
                List<String> setbacks = job.client.job.checkpoints() ? cluster.setbacks(run.id()) : List.of();
                for (String setback : setbacks) {
                    if (!told.contains(setback)) {
                        setbackListener.accept(setback);
                    }
                }
                told = setbacks;
            } catch (ExecutionException notNow) {
                // If the cluster stays silent, await says so.
            }
        }
    }

    private void cancel() {
        if (!run.end().isDone()) {
            Future<?> unused = run.cluster().cancel(run.id());
            try {
                boolean unusedOutcome = isOverWithin(PATIENCE_WITH_CANCELLING);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean isOverWithin(Duration time) throws InterruptedException {
        try {
            run.end().get(time.toMillis(), MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return run.end().isDone();
        }
        return true;
    }

    private synchronized void inBackground(Errand errand) {
        if (!isClosed) {
            Future<?> unused = errands.submit(() -> {
                errand.run();
                return null;
            });
        }
    }

    /** It is interrupted when the run is closed. */
    private interface Errand {
        void run() throws InterruptedException;
    }
}
