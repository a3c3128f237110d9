package dev.braid.internal.formats.journal;

import dev.braid.connector.Commons;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Where journals are written, which waits for the disk. Each uses one thread, and only while it has something to write. */
public record JournalThreads(Executor executor) {
    public static JournalThreads of(Commons commons) {
        return commons.get(
                JournalThreads.class,
                () -> new JournalThreads(Executors.newCachedThreadPool(task -> {
                    Thread thread = new Thread(task, "braid-journal");
                    thread.setDaemon(true);
                    return thread;
                })));
    }
}
