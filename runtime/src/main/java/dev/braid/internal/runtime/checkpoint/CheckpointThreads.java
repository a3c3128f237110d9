package dev.braid.internal.runtime.checkpoint;

import dev.braid.connector.Commons;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Where the slow half of checkpoints runs, which waits for disks and databases. A job uses at most one at a time. */
public record CheckpointThreads(Executor executor) {
    private static final long SPARE_THREAD_SECONDS = 5;

    public static CheckpointThreads of(Commons commons) {
        return commons.get(CheckpointThreads.class, CheckpointThreads::asNeeded);
    }

    private static CheckpointThreads asNeeded() {
        return new CheckpointThreads(new ThreadPoolExecutor(
                0, Integer.MAX_VALUE, SPARE_THREAD_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), task -> {
                    Thread thread = new Thread(task, "braid-checkpoint");
                    thread.setDaemon(true);
                    return thread;
                }));
    }
}
