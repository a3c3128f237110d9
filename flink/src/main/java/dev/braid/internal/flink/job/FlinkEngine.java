package dev.braid.internal.flink.job;

import dev.braid.error.BraidException;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.flink.tally.Tallies;
import dev.braid.internal.flink.task.Briefing;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.runtime.remote.ClusterSettings;
import dev.braid.internal.runtime.remote.RemoteEngine;
import dev.braid.internal.runtime.remote.RemoteRun;
import dev.braid.internal.runtime.remote.Submission;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.util.ExceptionUtils;

/** Runs jobs on Apache Flink. */
public final class FlinkEngine implements RemoteEngine {
    @Override
    public RemoteRun submit(Submission submission) {
        ClusterSettings settings = submission.settings();
        Briefing briefing = new Briefing(
                submission.blueprint(),
                submission.own().connectors().limits(),
                submission.rejects(),
                false,
                null,
                UUID.randomUUID().toString());
        Task client = new Task(briefing, submission.own());
        Configuration flink = Configuration.fromMap(settings.options())
                .set(DeploymentOptions.TARGET, "local")
                .set(RestOptions.BIND_ADDRESS, "127.0.0.1")
                .set(CoreOptions.DEFAULT_PARALLELISM, settings.parallelism())
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none");
        try {
            return new Followed(client, new FlinkRun(client, flink, submission.name()));
        } catch (Exception e) {
            throw explain(e);
        }
    }

    private static RuntimeException explain(Exception failure) {
        return ExceptionUtils.findThrowableSerializedAware(
                        failure, BraidException.class, FlinkEngine.class.getClassLoader())
                .<RuntimeException>map(known -> known)
                .orElseGet(() -> new IllegalStateException(failure));
    }

    private record Followed(Task client, FlinkRun run) implements RemoteRun {
        @Override
        public Tally await() {
            try {
                return Tallies.of(client.stages, run.await(), client.connectors, true);
            } catch (Exception e) {
                throw explain(e);
            }
        }

        @Override
        public Tally tallySoFar() {
            try {
                return Tallies.of(client.stages, run.reportSoFar(), client.connectors, false);
            } catch (Exception e) {
                throw explain(e);
            }
        }

        @Override
        public void suspend() {
            drain();
        }

        @Override
        public void drain() {
            Future<?> unused =
                    run.job().stopWithSavepoint(true, System.getProperty("java.io.tmpdir"), SavepointFormatType.NATIVE);
        }

        @Override
        public void close() {
            run.close();
        }
    }
}
