package dev.braid.internal.flink.submit;

import dev.braid.internal.runtime.checkpoint.FolderLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.ClusterClient;
import org.apache.flink.client.program.MiniClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** A cluster within this process, which no other machine can reach. It starts while the job's graph is made. */
public final class LocalCluster implements Cluster {
    private static final String LOOPBACK = "127.0.0.1";
    private static final long NETWORK_BUFFER_BYTES = 32 << 10;

    private final Configuration settings;

    /** Flink would leave a folder of one name for all users among the temporary files, which only the first could write to. */
    private final Path uploads;

    private final CompletableFuture<MiniCluster> started;
    private @Nullable FolderLock lock;

    /** The exchanges are the job's, counted as pairs of operators, and may be too many. */
    public LocalCluster(Configuration given, int exchanges) throws IOException {
        int tasks = given.get(CoreOptions.DEFAULT_PARALLELISM);
        // Each end of a channel needs a buffer or two, and each task some to spare.
        MemorySize network =
                new MemorySize(Math.max(64L << 20, NETWORK_BUFFER_BYTES * exchanges * tasks * (3L * tasks + 10)));
        this.settings = new Configuration()
                // With Flink's 128 MiB for all tasks together, RocksDB would do little but compact.
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(1024))
                .set(TaskManagerOptions.NETWORK_MEMORY_MIN, network)
                .set(TaskManagerOptions.NETWORK_MEMORY_MAX, network)
                .set(
                        RestOptions.BIND_PORT,
                        given.getOptional(RestOptions.PORT).orElse(0).toString())
                // Counts come with the beats. None can be lost here, but a process may be paused.
                .set(HeartbeatManagerOptions.HEARTBEAT_INTERVAL, Duration.ofMillis(500))
                .set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofDays(7));
        settings.addAll(given);
        settings.set(RestOptions.ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                .set(JobManagerOptions.ADDRESS, LOOPBACK)
                .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.HOST, LOOPBACK)
                .set(TaskManagerOptions.BIND_HOST, LOOPBACK);
        this.uploads = Files.createTempDirectory("braid-flink-");
        settings.set(WebOptions.TMP_DIR, uploads.toString());
        boolean servesRest = given.contains(RestOptions.PORT) || given.contains(RestOptions.BIND_PORT);
        this.started = CompletableFuture.supplyAsync(
                () -> start(tasks, servesRest), task -> new Thread(task, "braid-cluster").start());
    }

    @Override
    public ClusterClient<?> client() {
        return new MiniClusterClient(settings, started.join());
    }

    @Override
    public void claim(StateStore state) throws IOException {
        Optional<Path> folder = state.localFolder();
        if (folder.isPresent()) {
            lock = FolderLock.take(folder.get());
        }
    }

    /** It has the slots that were asked for, and this process's classes. */
    @Override
    public void admit(StreamGraph job) {}

    /** Its few attempts follow one another at once. */
    @Override
    public List<String> setbacks(JobID job) {
        return List.of();
    }

    @Override
    public boolean outlastsClient() {
        return false;
    }

    @Override
    public void close() {
        // One that failed to start has said so, and one that fails to stop has no bearing on the job's outputs.
        started.thenCompose(MiniCluster::closeAsync)
                .exceptionally(failure -> null)
                .join();
        FileUtils.deleteDirectoryQuietly(uploads.toFile());
        if (lock != null) {
            lock.close();
        }
    }

    private MiniCluster start(int slots, boolean servesRest) {
        MiniClusterConfiguration layout = new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setCommonBindAddress(LOOPBACK)
                .setNumSlotsPerTaskManager(slots)
                .build();
        MiniCluster cluster = servesRest ? new MiniCluster(layout) : new ClosedMiniCluster(layout);
        try {
            cluster.start();
        } catch (Exception e) {
            throw new CompletionException(e);
        }
        return cluster;
    }
}
