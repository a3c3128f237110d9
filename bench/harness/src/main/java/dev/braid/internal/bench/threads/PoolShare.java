package dev.braid.internal.bench.threads;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/** How much of the work of Braid's threads is the pool's, whichever thread does it, as a flight recording shows. */
public final class PoolShare {
    private static final String POOL = "dev.braid.internal.runtime.work.Workers";
    private static final String OPERATORS_THREAD = "braid";
    private static final String WORKER_THREAD = "braid-worker";

    /** Of running in Java, and of being in a native call such as a read. A thread that is parked gives neither. */
    private static final Set<String> SAMPLES = Set.of("jdk.ExecutionSample", "jdk.NativeMethodSample");

    private PoolShare() {}

    /** Both kinds of sample must be equally frequent, and stacks whole, since the pool's frame is near the bottom. */
    public static String javaOptions(Path recording) {
        StringBuilder options = new StringBuilder("-XX:FlightRecorderOptions:stackdepth=2048")
                .append(" -XX:StartFlightRecording:settings=none,filename=")
                .append(recording);
        for (String sample : SAMPLES) {
            options.append(",+" + sample + "#enabled=true,+" + sample + "#period=2ms");
        }
        return options.toString();
    }

    /**
     * Samples only divide the operators' thread. Between threads they would mislead, for the recorder loses more of
     * some threads' than of others'.
     */
    public static double in(Path recording, Map<String, Double> secondsByThread) throws IOException {
        double workers = secondsByThread.entrySet().stream()
                .filter(thread -> thread.getKey().startsWith(WORKER_THREAD))
                .mapToDouble(Map.Entry::getValue)
                .sum();
        double operators = secondsByThread.getOrDefault(OPERATORS_THREAD, 0.0);
        return (workers + operators * shareOfHelping(recording)) / (workers + operators);
    }

    private static double shareOfHelping(Path recording) throws IOException {
        boolean poolSeen = false;
        long all = 0;
        long helping = 0;
        try (RecordingFile events = new RecordingFile(recording)) {
            while (events.hasMoreEvents()) {
                RecordedEvent event = events.readEvent();
                if (SAMPLES.contains(event.getEventType().getName())) {
                    boolean inPool = isInPool(event);
                    poolSeen |= inPool;
                    if (isOfOperatorsThread(event)) {
                        all++;
                        helping += inPool ? 1 : 0;
                    }
                }
            }
        }
        if (!poolSeen || all == 0) {
            throw new IOException(recording + " lacks samples within " + POOL + ", or of the thread '"
                    + OPERATORS_THREAD + "'. Give more --records or, if either has a new name, change PoolShare.");
        }
        return helping / (double) all;
    }

    private static boolean isOfOperatorsThread(RecordedEvent sample) {
        RecordedThread thread = sample.getThread("sampledThread");
        return thread != null && OPERATORS_THREAD.equals(thread.getJavaName());
    }

    private static boolean isInPool(RecordedEvent sample) {
        return sample.getStackTrace() != null
                && sample.getStackTrace().getFrames().stream()
                        .anyMatch(frame -> frame.getMethod().getType().getName().equals(POOL));
    }
}
