package dev.braid.internal.file.resume;

import dev.braid.connector.Commons;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sinks of one process that are adding to each file, so that none cuts another's rows after a crash. */
public final class Appenders {
    private final Map<Path, List<Runnable>> byFile = new HashMap<>();

    public static Appenders of(Commons commons) {
        return commons.get(Appenders.class, Appenders::new);
    }

    /** Tells this sink and the others, before it returns, if the file now has several. Returns what ends its part. */
    public synchronized Runnable join(Path file, Runnable whenShared) {
        Path key = file.normalize();
        List<Runnable> sinks = byFile.computeIfAbsent(key, unused -> new ArrayList<>());
        sinks.add(whenShared);
        if (sinks.size() > 1) {
            sinks.forEach(Runnable::run);
        }
        return () -> leave(key, whenShared);
    }

    private synchronized void leave(Path file, Runnable whenShared) {
        byFile.computeIfPresent(file, (unused, sinks) -> sinks.remove(whenShared) && sinks.isEmpty() ? null : sinks);
    }
}
