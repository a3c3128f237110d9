package dev.braid.internal.flink.job;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.flink.plan.Stages;
import dev.braid.internal.flink.submit.Cluster;
import dev.braid.internal.flink.submit.FlinkFaults;
import dev.braid.internal.flink.submit.JobClasses;
import dev.braid.internal.flink.submit.LocalCluster;
import dev.braid.internal.flink.submit.RemoteCluster;
import dev.braid.internal.flink.submit.StateStore;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.tally.TallyOperator;
import dev.braid.internal.runtime.remote.RemoteEngine;
import dev.braid.internal.runtime.remote.RemoteRun;
import dev.braid.internal.runtime.remote.Submission;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.DetachedJobExecutionResult;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/** Runs jobs on Apache Flink. */
public final class FlinkEngine implements RemoteEngine {
    @Override
    public RemoteRun submit(Submission submission) {
        return explaining(() ->
                start(new PreparedJob(submission, null), submission.settings().cluster()));
    }

    @Override
    public Optional<String> launch(Submission submission) {
        String address = submission.settings().cluster();
        if (address == null) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A job cannot be left to a cluster that ends with this process.",
                    "Name a cluster.");
        }
        return explaining(() -> {
            try (RemoteRun run = start(withoutClient(submission, null), address)) {
                return run instanceof FollowedRun running ? Optional.of(running.detach()) : Optional.empty();
            }
        });
    }

    @Override
    public Optional<Tally> runPackaged(Submission submission) {
        return explaining(() -> {
            StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
            PreparedJob job = withoutClient(
                    submission, Configuration.fromMap(flink.getConfiguration().toMap()));
            if (job.state != null) {
                job.state.create();
            }
            job.findState();
            Optional<StateStore.End> end = job.end();
            if (end.isPresent()) {
                return Optional.of(job.tallyOf(job.countsAt(end.get()), true));
            }
            flink.configure(job.settings);
            JobExecutionResult result = flink.execute(job.graphIn(flink));
            return result instanceof DetachedJobExecutionResult
                    ? Optional.empty()
                    : Optional.ofNullable(result.<byte[]>getAccumulatorResult(TallyOperator.ACCUMULATOR))
                            .map(sum -> job.tallyOf(Report.read(sum), true));
        });
    }

    @Override
    public void checkLaunch(Submission submission) {
        PreparedJob unused = explaining(() -> withoutClient(submission, null));
    }

    @Override
    public void writeJar(Path jar, Class<?> main, Map<String, byte[]> files) throws IOException {
        JobClasses.ofThisProcess().writeCommand(jar, main, files);
    }

    @Override
    public List<String> explain(Plan plan, Connectors connectors) {
        Refusals.check(plan, connectors);
        return Placement.of(new Stages(plan, false), connectors);
    }

    private static PreparedJob withoutClient(Submission submission, @Nullable Configuration launcher) {
        PreparedJob job = new PreparedJob(submission, launcher);
        Refusals.checkNeedsNoClient(job.client);
        return job;
    }

    private static RemoteRun start(PreparedJob job, @Nullable String address) throws Exception {
        Stages stages = job.client.stages;
        // Each sender on a route is an exchange, and each step may have one more, with the tally.
        int exchanges = stages.routes().stream()
                        .mapToInt(route -> route.senders().size())
                        .sum()
                + stages.plan().steps().size();
        Cluster cluster =
                address == null ? new LocalCluster(job.settings, exchanges) : new RemoteCluster(address, job.settings);
        try {
            if (job.state != null) {
                job.state.create();
                cluster.claim(job.state);
            }
            job.findState();
            Optional<StateStore.End> end = job.end();
            if (end.isPresent()) {
                cluster.close();
                return new EndedRun(
                        job.tallyOf(job.countsAt(end.get()), true), end.get().checkpoint());
            }
            StreamGraph graph = job.graphIn(new StreamExecutionEnvironment(job.settings));
            cluster.admit(graph);
            job.tidyState();
            return new FollowedRun(job, cluster, graph);
        } catch (Exception | Error e) {
            cluster.close();
            throw e;
        }
    }

    private static <T> T explaining(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw FlinkFaults.explain(e);
        }
    }
}
