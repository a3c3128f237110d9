package dev.braid.internal.bench.live;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How fast a rule takes records with a journal, beside the same rule without one. */
final class JournalCost {
    private static final int ROUNDS = 5;
    private static final int WARMING_ROUNDS = 2;
    private static final int FIRST_BURST = 8000;
    private static final double BURST_SECONDS = 1.5;
    private static final int CONNECTIONS = 8;
    private static final int BATCH = 100;

    private final Broker broker;
    private final Server server;
    private int rules;
    private int subscriptions;

    private JournalCost(Broker broker, Server server) {
        this.broker = broker;
        this.server = server;
    }

    static String measure(Broker broker, Server server) throws IOException, InterruptedException {
        JournalCost cost = new JournalCost(broker, server);
        return head()
                + cost.row("MQTT 5", new Senders.Mqtt(broker, CONNECTIONS, "5"))
                + cost.row(
                        "MQTT 3.1.1, with Mosquitto's default limit in flight",
                        new Senders.Mqtt(broker, CONNECTIONS, "3.1.1"))
                + cost.row(
                        "HTTP, " + BATCH + " records a request", new Senders.Http(server.pushPort, CONNECTIONS, BATCH))
                + cost.row("HTTP, one record a request", new Senders.Http(server.pushPort, CONNECTIONS, 1));
    }

    private static String head() {
        return String.format(Locale.ROOT, """
                a rule with qos 0 (journal off) and one with qos 1 (on) take bursts in turn. Both filter out every record, \
                so that taking it in is all their work. Each figure is the median of %d bursts of about %.1f s, with their \
                range, from the first record sent to the last that the rule has read. There are %d senders, each on a \
                connection that it keeps open. MQTT's publish at QoS 1 without waiting for the broker; HTTP's wait for each \
                answer, and send again 5 ms after a 429.

                | Input | Records/s, journal off | Journal on | On / off |
                |---|--:|--:|--:|
                """, ROUNDS, BURST_SECONDS, CONNECTIONS);
    }

    private String row(String input, Senders senders) throws IOException, InterruptedException {
        long journals = server.journals();
        Rule off = start(senders, 0);
        Rule on = start(senders, 1);
        Patience.await("exactly one of the rules to have a journal", () -> server.journals() == journals + 1);
        for (int round = 0; round < WARMING_ROUNDS + ROUNDS; round++) {
            System.err.printf(Locale.ROOT, "%s: off %,.0f, on %,.0f records/s%n", input, off.burst(), on.burst());
        }
        off.finish();
        on.finish();
        return String.format(
                Locale.ROOT, "| %s | %s | %s | %.2f |%n", input, off.rates(), on.rates(), on.median() / off.median());
    }

    private Rule start(Senders senders, int qos) throws IOException, InterruptedException {
        String id = "r" + rules++;
        server.stream(id, senders.streamOptions(id));
        server.rule(
                id,
                "SELECT n FROM " + id + " WHERE temperature > 100",
                "{'nop': {'sendSingle': true}}",
                "{'qos': " + qos + "}");
        if (senders instanceof Senders.Mqtt) {
            broker.awaitSubscriptions(++subscriptions);
        }
        return new Rule(id, senders);
    }

    /** A running rule, whose stream and address have its name. */
    private final class Rule {
        private final String id;
        private final Senders senders;
        private final List<Double> rates = new ArrayList<>();
        private int nextBurst = FIRST_BURST;
        private long sent;

        Rule(String id, Senders senders) {
            this.id = id;
            this.senders = senders;
        }

        /** Gives the rate. It sizes the next burst, so that a slow input and a fast one take equally long. */
        double burst() throws IOException, InterruptedException {
            long start = System.nanoTime();
            long records = senders.send(id, nextBurst);
            sent += records;
            Patience.await("the burst to be read", () -> server.read(id) >= sent);
            double rate = 1e9 * (double) records / (double) (System.nanoTime() - start);
            rates.add(rate);
            nextBurst = (int) (rate * BURST_SECONDS);
            return rate;
        }

        void finish() throws IOException, InterruptedException {
            server.drain(id);
            if (server.read(id) != sent) {
                throw new IOException("The rule read " + server.read(id) + " of " + sent + " records.");
            }
        }

        double median() {
            return timed().get(ROUNDS / 2);
        }

        String rates() {
            return String.format(Locale.ROOT, "%,.0f (%,.0f-%,.0f)", median(), timed().get(0), timed().get(ROUNDS - 1));
        }

        private List<Double> timed() {
            return rates.stream().skip(WARMING_ROUNDS).sorted().toList();
        }
    }
}
