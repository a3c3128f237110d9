package dev.braid.internal.bench.live;

import java.io.IOException;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;

/** A journalled join whose keys never come again, and what its server takes of memory and disk as time goes by. */
final class Soak {
    private static final int MINUTES = 20;
    private static final int PAIRS_PER_TICK = 20;
    private static final int TICKS_PER_SECOND = 50;

    private Soak() {}

    static String measure(Broker broker, Server server) throws IOException, InterruptedException {
        server.stream("t", "DATASOURCE=`plant/temperature`, TIMESTAMP=`ts`");
        server.stream("h", "DATASOURCE=`plant/humidity`, TIMESTAMP=`ts`");
        server.rule(
                "join",
                "SELECT temperature, humidity FROM t JOIN h ON t.n = h.n WITHIN 10s",
                "{'nop': {}}",
                "{'isEventTime': true, 'qos': 1}");
        broker.awaitSubscriptions(2);
        StringJoiner samples = new StringJoiner(", ");
        long start = System.nanoTime();
        int pairs = 0;
        try (Feed feed = new Feed(broker)) {
            long mostDisk = 0;
            for (long tick = 1; tick <= 60L * MINUTES * TICKS_PER_SECOND; tick++) {
                for (int left = PAIRS_PER_TICK; left > 0; left--) {
                    feed.publishPair("plant", pairs++);
                }
                feed.flush();
                if (tick % TICKS_PER_SECOND == 0) {
                    mostDisk = Math.max(mostDisk, server.bytesOfState());
                }
                if (tick % (120L * TICKS_PER_SECOND) == 0) {
                    samples.add(String.format(
                            Locale.ROOT, "%.0f and %.1f", server.processStatus("VmRSS") * 1024 / 1e6, mostDisk / 1e6));
                    System.err.println("so far: " + samples);
                    mostDisk = 0;
                }
                TimeUnit.NANOSECONDS.sleep(
                        start + TimeUnit.SECONDS.toNanos(tick) / TICKS_PER_SECOND - System.nanoTime());
            }
        }
        long records = 2L * pairs;
        Patience.await("every record", () -> server.read("join") >= records);
        // The join holds the last pairs until the watermark passes them.
        server.drain("join");
        if (server.written("join") != pairs) {
            throw new IOException("The join gave " + server.written("join") + " rows for " + pairs + " pairs.");
        }
        return String.format(
                Locale.ROOT,
                "%,d pairs in %d minutes. MB resident and most MB of state, every two minutes: %s",
                pairs,
                MINUTES,
                samples);
    }
}
