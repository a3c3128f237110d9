package dev.braid.internal.bench.live;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;

/** What a server takes of a small machine. */
final class Footprint {
    private static final int PAIRS = 10_000;
    private static final int PUSHES = 500;
    private static final int CROWD = 200;
    private static final int PAIRS_FOR_CROWD = 200;
    private static final Duration SETTLING = Duration.ofSeconds(5);
    private static final Duration QUIET = Duration.ofSeconds(20);
    private static final String NOWHERE = "{'nop': {}}";

    private Footprint() {}

    /** The memory-topic merge of MQTT and HTTP with a window after it, a window join and a filter. */
    static String ofFiveRules(Broker broker, Server server) throws IOException, InterruptedException {
        server.stream("t", "DATASOURCE=`plant/temperature`");
        server.stream("h", "DATASOURCE=`plant/humidity`");
        server.stream("state", "TYPE=`httppush`, DATASOURCE=`/state`");
        server.stream("merged", "TYPE=`memory`, DATASOURCE=`merged`");
        String toBroker = "{'mqtt': {'server': 'tcp://127.0.0.1:" + broker.port + "', 'topic': 'out'}}";
        server.rule(
                "combine", "SELECT merge_agg(*) AS reading FROM merged GROUP BY TumblingWindow(ss, 1)", toBroker, "{}");
        server.rule("fromMqtt", "SELECT * FROM t", "{'memory': {'topic': 'merged'}}", "{}");
        server.rule("fromHttp", "SELECT * FROM state", "{'memory': {'topic': 'merged'}}", "{}");
        server.rule(
                "join",
                "SELECT temperature, humidity FROM t INNER JOIN h ON t.n = h.n GROUP BY TumblingWindow(ms, 500)",
                NOWHERE,
                "{}");
        server.rule("hot", "SELECT * FROM t WHERE temperature > 33", toBroker, "{}");
        broker.awaitSubscriptions(4);
        try (Feed feed = new Feed(broker)) {
            for (int number = 0; number < PAIRS; number++) {
                feed.publishPair("plant", number);
                if (number % (PAIRS / PUSHES) == 0) {
                    feed.flush();
                    server.push("/state", "{'running': true}");
                }
            }
            feed.flush();
            Patience.await(
                    "the merge", () -> server.read("combine") == PAIRS + PUSHES && server.read("join") == 2 * PAIRS);
        }
        return "five rules, " + whenQuiet(server);
    }

    /** Each has a connection to the broker of its own. */
    static String ofTwoHundredRules(Broker broker, Server server) throws IOException, InterruptedException {
        server.stream("t", "DATASOURCE=`plant/temperature`");
        for (int rule = 0; rule < CROWD; rule++) {
            server.rule(
                    "r" + rule,
                    "SELECT avg(temperature) + " + rule + " AS t FROM t GROUP BY CountWindow(10)",
                    NOWHERE,
                    "{}");
        }
        broker.awaitSubscriptions(CROWD);
        try (Feed feed = new Feed(broker)) {
            for (int number = 0; number < PAIRS_FOR_CROWD; number++) {
                feed.publishPair("plant", number);
            }
            feed.flush();
            for (int rule = 0; rule < CROWD; rule++) {
                String id = "r" + rule;
                Patience.await("the rule " + id, () -> server.written(id) == PAIRS_FOR_CROWD / 10);
            }
        }
        return CROWD + " rules, " + whenQuiet(server);
    }

    private static String whenQuiet(Server server) throws IOException, InterruptedException {
        long threads = server.processStatus("Threads");
        Thread.sleep(SETTLING.toMillis());
        Duration before = server.processorTime();
        Thread.sleep(QUIET.toMillis());
        double busy = server.processorTime().minus(before).toMillis() / (double) QUIET.toMillis();
        return String.format(
                Locale.ROOT,
                "peak %.0f MB resident, %d threads in the process, %.2f%% of a core while no record comes",
                server.processStatus("VmHWM") * 1024 / 1e6,
                threads,
                100 * busy);
    }
}
