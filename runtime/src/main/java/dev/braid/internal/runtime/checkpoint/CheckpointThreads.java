package dev.braid.internal.runtime.checkpoint;

import dev.braid.connector.Commons;
import dev.braid.internal.runtime.work.JobThreads;
import java.util.concurrent.Executor;

/** Where the slow half of checkpoints runs, which waits for disks and databases. A job uses at most one at a time. */
public record CheckpointThreads(Executor executor) implements AutoCloseable {
    /** More are added while these wait for long. */
    private static final int USUAL_COUNT = 2;

    public static CheckpointThreads of(Commons commons) {
        return commons.get(
                CheckpointThreads.class, () -> new CheckpointThreads(new JobThreads(USUAL_COUNT, commons.timer())));
    }

    @Override
    public void close() {
        if (executor instanceof JobThreads threads) {
            threads.close();
        }
    }
}
