package dev.braid.internal.flink.job;

import dev.braid.internal.flink.task.Task;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** One cluster for all the tests of a process, since to start one takes longer than their jobs do. */
public final class SharedMiniCluster {
    private static MiniCluster cluster;

    private SharedMiniCluster() {}

    /** Starts it the first time. */
    public static synchronized MiniCluster get() throws Exception {
        if (cluster == null) {
            // It is never closed, and among the system's temporary files its uploads would have one name for all users.
            String scratch = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "cluster-")
                    .toString();
            Configuration own = new Configuration()
                    .set(RestOptions.BIND_PORT, "0")
                    .set(WebOptions.TMP_DIR, scratch)
                    .set(CoreOptions.TMP_DIRS, scratch);
            cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                    .setConfiguration(own)
                    .setCommonBindAddress("127.0.0.1")
                    .setNumSlotsPerTaskManager(8)
                    .build());
            cluster.start();
        }
        return cluster;
    }

    /** Settings that send a job to it, and do not start a failed one again. */
    public static Configuration settings(int parallelism) throws Exception {
        return new Configuration()
                .set(DeploymentOptions.TARGET, "remote")
                .set(RestOptions.ADDRESS, "127.0.0.1")
                .set(RestOptions.PORT, get().getRestAddress().get().getPort())
                .set(CoreOptions.DEFAULT_PARALLELISM, parallelism)
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none");
    }

    /** Submits the job as it is to the REST endpoint that the settings name, whose cluster must have its classes. */
    public static FlinkRun submit(Task client, Configuration settings, String name) throws Exception {
        return new FlinkRun(
                client,
                new RestClusterClient<>(settings, name),
                FlinkGraph.of(new StreamExecutionEnvironment(settings), client, null, name));
    }
}
