package dev.braid.internal.flink.job;

import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.flink.sink.Closing;
import dev.braid.internal.flink.submit.StateStore;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.tally.Tallies;
import dev.braid.internal.flink.task.Briefing;
import dev.braid.internal.flink.task.Fingerprint;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.runtime.remote.ClusterSettings;
import dev.braid.internal.runtime.remote.Submission;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/** A job that has passed the checks which need no cluster, with its settings and its state. */
final class PreparedJob {
    final Task client;
    final Configuration settings;
    final @Nullable StateStore state;
    private final String name;

    /** If so it may be Flink's Kubernetes operator that names a savepoint, and that keeps its own record of them. */
    private final boolean isPackaged;

    private List<StateStore.Snapshot> snapshots = List.of();

    /** It changes nothing. The launcher's settings are those of {@link FlinkSettings#of}. */
    PreparedJob(Submission submission, @Nullable Configuration launcher) {
        ClusterSettings given = submission.settings();
        Refusals.check(submission.own().plan(), submission.own().connectors());
        this.name = submission.name();
        this.isPackaged = launcher != null;
        this.state =
                given.state() == null ? null : StateStore.at(given.state(), Configuration.fromMap(given.options()));
        this.settings = FlinkSettings.of(given, state, launcher);
        Path folder = Optional.ofNullable(state)
                .flatMap(StateStore::localFolder)
                .map(root -> root.resolve("connectors"))
                .orElse(null);
        Briefing briefing = new Briefing(
                submission.blueprint(),
                submission.own().connectors().limits(),
                submission.rejects(),
                CheckpointingOptions.isCheckpointingEnabled(settings),
                folder,
                UUID.randomUUID().toString());
        this.client = new Task(briefing, submission.own());
    }

    /** Finds where to go on from, once no other job can be using the state. A savepoint that the settings name comes first. */
    void findState() {
        if (state == null) {
            return;
        }
        snapshots = state.snapshots();
        if (end().isPresent()) {
            state.checkEndedJobIs(Fingerprint.ofJob(client));
        } else {
            state.noteJob(Fingerprint.ofJob(client));
        }
        String named = settings.get(StateRecoveryOptions.SAVEPOINT_PATH);
        if (named != null && !isPackaged) {
            state.checkIsNoOlder(named, newestSnapshot());
        } else if (named == null && end().isEmpty()) {
            state.checkNoneIsMissingAfter(newestSnapshot());
            snapshots.stream()
                    .findFirst()
                    .ifPresent(newest -> settings.set(
                            StateRecoveryOptions.SAVEPOINT_PATH, newest.path().toString()));
        }
    }

    void tidyState() {
        if (state != null) {
            state.tidy(snapshots, settings.get(StateRecoveryOptions.SAVEPOINT_PATH));
        }
    }

    /** The number of the newest checkpoint or savepoint at the start, or 0. */
    long newestSnapshot() {
        return snapshots.isEmpty() ? 0 : snapshots.get(0).number();
    }

    /** What was noted if the job has come to its end, and has left no checkpoint of that to go on from. */
    Optional<StateStore.End> end() {
        return endSince(newestSnapshot() + 1);
    }

    Optional<StateStore.End> endSince(long checkpoint) {
        return state == null ? Optional.empty() : state.endSince(checkpoint);
    }

    Report countsAt(StateStore.End end) {
        return Closing.withLastWords(Report.read(end.counts()), client);
    }

    StreamGraph graphIn(StreamExecutionEnvironment flink) {
        return FlinkGraph.of(flink, client, state, name);
    }

    synchronized Tally tallyOf(Report sum, boolean isLast) {
        return Tallies.of(client.stages, sum, client.connectors, isLast);
    }
}
