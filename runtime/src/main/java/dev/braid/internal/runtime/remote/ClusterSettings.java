package dev.braid.internal.runtime.remote;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a job runs on Flink. None of it changes the set of result rows.
 *
 * @param cluster the {@code HOST:PORT} of its REST endpoint; null to start one within this process
 * @param parallelism the most tasks that a step has
 * @param state a folder or URI, which every machine can reach, for checkpoints and savepoints
 * @param options Flink's own settings, by their names there
 */
public record ClusterSettings(
        @Nullable String cluster,
        int parallelism,
        @Nullable String state,
        Duration checkpointInterval,
        Map<String, String> options) {
    public ClusterSettings {
        options = Map.copyOf(options);
    }
}
