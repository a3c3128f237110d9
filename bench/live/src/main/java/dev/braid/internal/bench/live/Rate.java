package dev.braid.internal.bench.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How fast a two-topic join takes a burst, beside a subscriber that only counts the same burst. */
final class Rate {
    private static final int PAIRS = 100_000;
    private static final int ROUNDS = 5;

    private Rate() {}

    static String measure(Broker broker, Server server) throws IOException, InterruptedException {
        server.stream("t", "DATASOURCE=`join/temperature`, TIMESTAMP=`ts`");
        server.stream("h", "DATASOURCE=`join/humidity`, TIMESTAMP=`ts`");
        server.rule(
                "join",
                "SELECT t.device, t.ts, temperature, humidity FROM t JOIN h ON t.device = h.device WITHIN 10ms",
                "{'nop': {'sendSingle': true}}",
                "{'isEventTime': true}");
        Process bare = BareSubscriber.start(broker, 2 * PAIRS);
        List<Double> bareRates = new ArrayList<>();
        List<Double> joinRates = new ArrayList<>();
        try (Feed feed = new Feed(broker);
                BufferedReader counted = bare.inputReader(UTF_8)) {
            broker.awaitSubscriptions(4);
            for (int round = 0; round <= ROUNDS; round++) {
                long records = 2L * PAIRS * (round + 1);
                bareRates.add(burst(feed, "bare", round, () -> counted.readLine() != null));
                joinRates.add(burst(feed, "join", round, () -> server.read("join") == records));
            }
        } finally {
            bare.destroy();
        }
        server.drain("join");
        if (server.written("join") != (long) PAIRS * (ROUNDS + 1)) {
            throw new IOException("The join gave " + server.written("join") + " rows, which is not one for each pair.");
        }
        double join = median(joinRates);
        double alone = median(bareRates);
        return String.format(
                Locale.ROOT, "%,.0f records/s joined, %,.0f only counted: %.0f%%", join, alone, 100 * join / alone);
    }

    /** Records a second, from the first that is published to the last that is taken. */
    private static double burst(Feed feed, String prefix, int round, Patience.Condition allTaken)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        for (int number = 0; number < PAIRS; number++) {
            feed.publishPair(prefix, round * PAIRS + number);
        }
        feed.flush();
        Patience.await("the burst to be taken", allTaken);
        double rate = 2e9 * PAIRS / (double) (System.nanoTime() - start);
        System.err.printf(Locale.ROOT, "round %d, %s: %,.0f records/s%n", round, prefix, rate);
        return rate;
    }

    /** The first round only warms up. */
    private static double median(List<Double> rates) {
        return rates.stream().skip(1).sorted().toList().get(ROUNDS / 2);
    }
}
