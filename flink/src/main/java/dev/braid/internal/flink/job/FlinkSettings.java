package dev.braid.internal.flink.job;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.flink.submit.StateStore;
import dev.braid.internal.runtime.remote.ClusterSettings;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.jspecify.annotations.Nullable;

/** Flink's settings for a job: what Braid chooses unless it is told otherwise, and what it must have. */
final class FlinkSettings {
    /** Each new key is first looked for in vain. It goes by name, since RocksDB need not be on the client's class path. */
    private static final String BLOOM_FILTER = "state.backend.rocksdb.use-bloom-filter";

    private static final int MOST_TASKS = 1 << 15;
    private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(10);

    /** Some twenty minutes' worth, in which a machine can be replaced. Within one process, what fails at once again will always fail. */
    private static final int RESTARTS_ON_A_CLUSTER = 30;

    private static final int RESTARTS_HERE = 2;

    private FlinkSettings() {}

    /** What a job's rows and tally depend on. */
    static Configuration needed() {
        return new Configuration()
                .set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.STREAMING)
                .set(PipelineOptions.OBJECT_REUSE, true)
                .set(PipelineOptions.GENERIC_TYPES, false)
                // A barrier that overtook a report or a watermark would leave the checkpoint's counts and clocks
                // behind.
                .set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE)
                .set(CheckpointingOptions.ENABLE_UNALIGNED, false)
                // The sinks' last rows wait for the final checkpoint.
                .set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, true);
    }

    /**
     * The settings of one run.
     *
     * @param launcher those that Flink's own launcher gives a packaged job, which include its parallelism
     */
    static Configuration of(ClusterSettings given, @Nullable StateStore state, @Nullable Configuration launcher) {
        Configuration settings = launcher == null ? new Configuration() : new Configuration(launcher);
        if (launcher == null) {
            settings.set(CoreOptions.DEFAULT_PARALLELISM, checked(given.parallelism()));
        }
        if (state != null) {
            Duration interval = given.checkpointInterval();
            settings.addAll(state.flinkSettings());
            settings.set(
                    CheckpointingOptions.CHECKPOINTING_INTERVAL,
                    interval.compareTo(SHORTEST_INTERVAL) < 0 ? SHORTEST_INTERVAL : interval);
        }
        refuseChanges(given.options(), needed(), "Braid's rows and counts depend on it.");
        if (state != null) {
            refuseChanges(given.options(), state.flinkSettings(), "The job has a state folder.");
        }
        if (!settings.containsKey(BLOOM_FILTER)) {
            settings.setString(BLOOM_FILTER, "true");
        }
        settings.addAll(Configuration.fromMap(given.options()));
        if (!CheckpointingOptions.isCheckpointingEnabled(settings)) {
            // It would start again from nothing, and repeat its rows.
            settings.set(RestartStrategyOptions.RESTART_STRATEGY, "none");
        } else if (launcher == null && !settings.contains(RestartStrategyOptions.RESTART_STRATEGY)) {
            settings.set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
            if (!settings.contains(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS)) {
                settings.set(
                        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS,
                        given.cluster() == null ? RESTARTS_HERE : RESTARTS_ON_A_CLUSTER);
            }
        }
        return settings;
    }

    private static int checked(int parallelism) {
        if (parallelism < 1 || parallelism > MOST_TASKS) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The parallelism cannot be " + parallelism + ".",
                    "Give a number from 1 to " + MOST_TASKS + ".");
        }
        return parallelism;
    }

    private static void refuseChanges(Map<String, String> options, Configuration fixed, String reason) {
        fixed.toMap().forEach((name, value) -> {
            if (!options.getOrDefault(name, value).equalsIgnoreCase(value)) {
                throw new BraidException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Flink's setting " + name + " cannot be changed. " + reason,
                        "Leave it out.");
            }
        });
    }
}
