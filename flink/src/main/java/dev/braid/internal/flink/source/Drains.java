package dev.braid.internal.flink.source;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.connector.source.SourceEvent;

/**
 * The runs in this JobManager whose live sources are to end. Flink's own drain would cut finite sources and tables short, and
 * drop what a live one has taken in.
 */
public final class Drains {
    /** Tells a task to end its live lanes. */
    record Order() implements SourceEvent {}

    private static final Set<String> RUNS = ConcurrentHashMap.newKeySet();

    private Drains() {}

    public static void begin(String runId) {
        RUNS.add(runId);
    }

    public static void forget(String runId) {
        RUNS.remove(runId);
    }

    static boolean hasBegun(String runId) {
        return RUNS.contains(runId);
    }
}
