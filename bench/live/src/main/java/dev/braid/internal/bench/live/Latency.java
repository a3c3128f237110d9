package dev.braid.internal.bench.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** From publishing a pair to reading its joined row from the server's output. That includes the broker's part. */
final class Latency {
    private static final int PAIRS_A_SECOND = 5000;
    private static final int WARM_UP_PAIRS = 20 * PAIRS_A_SECOND;
    private static final int PAIRS = WARM_UP_PAIRS + 20 * PAIRS_A_SECOND;

    /** They are sent a millisecond's worth at a time, as a sleep cannot be much shorter. */
    private static final int PAIRS_A_TICK = PAIRS_A_SECOND / 1000;

    private static final Pattern NUMBER = Pattern.compile("\"n\":(\\d+)");

    private Latency() {}

    static String measure(Broker broker, Server server) throws IOException, InterruptedException {
        server.stream("t", "DATASOURCE=`join/temperature`");
        server.stream("h", "DATASOURCE=`join/humidity`");
        server.rule(
                "join",
                "SELECT t.n, temperature, humidity FROM t JOIN h ON t.n = h.n WITHIN 10s",
                "{'log': {'sendSingle': true}}",
                "{}");
        Process bare = BareSubscriber.start(broker, 1);
        try (BufferedReader echoed = bare.inputReader(UTF_8)) {
            broker.awaitSubscriptions(4);
            String joined = describe(broker, "join", server.logged(), 1);
            return String.format(
                    Locale.ROOT,
                    "at %,d records/s, %s; with no join, %s",
                    2 * PAIRS_A_SECOND,
                    joined,
                    describe(broker, "bare", echoed, 2));
        } finally {
            bare.destroy();
        }
    }

    private static String describe(Broker broker, String prefix, BufferedReader output, int linesForAPair)
            throws IOException, InterruptedException {
        AtomicLongArray sent = new AtomicLongArray(PAIRS);
        CompletableFuture<long[]> delays =
                CompletableFuture.supplyAsync(() -> delays(output.lines().limit((long) linesForAPair * PAIRS), sent));
        try (Feed feed = new Feed(broker)) {
            long start = System.nanoTime();
            for (int number = 0; number < PAIRS; number += PAIRS_A_TICK) {
                LockSupport.parkNanos(start + TimeUnit.MILLISECONDS.toNanos(number / PAIRS_A_TICK) - System.nanoTime());
                for (int next = number; next < number + PAIRS_A_TICK; next++) {
                    sent.set(next, System.nanoTime());
                    feed.publishPair(prefix, next);
                }
                feed.flush();
            }
            Patience.await("every pair's row", delays::isDone);
        }
        long[] sorted =
                Arrays.stream(delays.join()).skip(WARM_UP_PAIRS).sorted().toArray();
        return String.format(
                Locale.ROOT,
                "median %.2f ms, 99th percentile %.2f ms, worst %.1f ms",
                sorted[sorted.length / 2] / 1e6,
                sorted[sorted.length * 99 / 100] / 1e6,
                sorted[sorted.length - 1] / 1e6);
    }

    private static long[] delays(Stream<String> rows, AtomicLongArray sent) {
        long[] delays = new long[PAIRS];
        rows.forEach(row -> {
            int number = Integer.parseInt(
                    NUMBER.matcher(row).results().findFirst().orElseThrow().group(1));
            delays[number] = System.nanoTime() - sent.get(number);
        });
        return delays;
    }
}
