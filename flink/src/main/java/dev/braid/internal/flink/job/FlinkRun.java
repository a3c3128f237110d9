package dev.braid.internal.flink.job;

import dev.braid.internal.flink.sink.ClientSinks;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.tally.TallyOperator;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.flink.wire.Envelope;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** A job that has been submitted, as its client follows it. */
public final class FlinkRun implements AutoCloseable {
    private static final long FLUSH_MILLIS = 100;

    private final Task client;
    private final ClientSinks sinks;
    private final @Nullable CloseableIterator<Envelope> rows;
    private final JobClient job;

    /** Submits the job to whichever cluster the settings name. */
    public FlinkRun(Task client, Configuration settings, String name) throws Exception {
        this.client = client;
        this.sinks = new ClientSinks(client);
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(withWhatBraidNeeds(settings));
        this.rows = FlinkGraph.build(flink, client, sinks.steps())
                .map(DataStream::collectAsync)
                .orElse(null);
        client.plan.warnings().forEach(client.connectors.environment()::warn);
        this.job = flink.executeAsync(name);
    }

    /** The settings that a job's rows and tally depend on, over the given ones. */
    public static Configuration withWhatBraidNeeds(Configuration settings) {
        return new Configuration(settings)
                .set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.STREAMING)
                .set(PipelineOptions.OBJECT_REUSE, true)
                .set(PipelineOptions.GENERIC_TYPES, false)
                // A barrier that overtook a report or a watermark would leave the checkpoint's counts and clocks
                // behind.
                .set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE)
                .set(CheckpointingOptions.ENABLE_UNALIGNED, false);
    }

    public JobClient job() {
        return job;
    }

    /** Writes the client's outputs until the job has ended or been stopped, and gives the sum of its reports. */
    public Report await() throws Exception {
        CompletableFuture<JobExecutionResult> result = job.getJobExecutionResult();
        if (rows != null) {
            sinks.start();
            Future<?> flushing = client.plan.hasLiveSource()
                    ? client.connectors
                            .environment()
                            .commons()
                            .timer()
                            .scheduleWithFixedDelay(sinks::flush, FLUSH_MILLIS, FLUSH_MILLIS, TimeUnit.MILLISECONDS)
                    : CompletableFuture.completedFuture(null);
            try {
                rows.forEachRemaining(sinks::accept);
            } finally {
                flushing.cancel(false);
            }
            sinks.finish();
        }
        return withClientCounts(result.get().getAccumulatorResult(TallyOperator.ACCUMULATOR));
    }

    /** The sum as the JobManager last heard of it, which may be some seconds old. */
    public Report reportSoFar() throws Exception {
        return withClientCounts((byte[]) job.getAccumulators().get().get(TallyOperator.ACCUMULATOR));
    }

    @Override
    public void close() {
        sinks.close();
    }

    private Report withClientCounts(byte @Nullable [] fromCluster) {
        Report sum = fromCluster == null ? new Report("") : Report.read(fromCluster);
        Report own = new Report("");
        sinks.addCountsTo(own);
        sum.add(own);
        return sum;
    }
}
