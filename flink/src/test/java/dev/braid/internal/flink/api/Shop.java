package dev.braid.internal.flink.api;

import com.google.protobuf.StringValue;
import dev.braid.streams.Branched;
import dev.braid.streams.From;
import dev.braid.streams.KStream;
import dev.braid.streams.KeyValue;
import dev.braid.streams.Named;
import dev.braid.streams.Pairing;
import dev.braid.streams.Reconciliation;
import dev.braid.streams.SessionWindows;
import dev.braid.streams.StreamsBuilder;
import dev.braid.streams.TimeWindows;
import dev.braid.streams.To;
import dev.braid.streams.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An application with every kind of step, none of whose classes is serializable. */
final class Shop {
    record Order(String id, String customer, long cents, Instant ts) {}

    record Payment(String orderId, long cents, Instant ts) {}

    record Customer(String name, String region) {}

    record Policy(long largeCents) {}

    /** Tasks meet these classes in different orders. */
    sealed interface Result {}

    record Paid(Order order, long cents) implements Result {}

    record Unpaid(Order order) implements Result {}

    record Stray(long cents) implements Result {}

    record Summary(int paid, int unpaid, int stray) {
        Summary with(Result result) {
            return new Summary(
                    paid + (result instanceof Paid ? 1 : 0),
                    unpaid + (result instanceof Unpaid ? 1 : 0),
                    stray + (result instanceof Stray ? 1 : 0));
        }
    }

    record Spent(String customer, long cents) {}

    static final Instant OPENING = Instant.parse("2026-01-05T09:00:00Z");

    private final StreamsBuilder builder = new StreamsBuilder();
    private final Path outputs;

    private Shop(Path outputs) {
        this.outputs = outputs;
    }

    /** Some orders are late, repeated, free or malformed, and some payments have no order. */
    static void writeInputs(Path folder) throws IOException {
        Random random = new Random(8);
        List<String> orders = new ArrayList<>(List.of("id,customer,cents,ts"));
        List<String> payments = new ArrayList<>();
        for (int number = 0; number < 600; number++) {
            Instant time = OPENING.plusSeconds(10L * number - (number % 97 == 50 ? 900 : 0));
            String cents = number % 150 == 7 ? "many" : String.valueOf(number % 40 == 3 ? 0 : random.nextInt(900) + 1);
            orders.add(
                    "o%d,c%d,%s,%s".formatted(number % 50 == 9 ? number - 1 : number, random.nextInt(12), cents, time));
            if (random.nextInt(5) > 0) {
                payments.add("{\"orderId\":\"%s%d\",\"cents\":%d,\"ts\":\"%s\"}"
                        .formatted(
                                number % 11 == 0 ? "x" : "o",
                                number,
                                random.nextInt(900),
                                OPENING.plusSeconds(10L * number + 30)));
            }
        }
        Files.write(folder.resolve("orders.csv"), orders);
        Files.write(folder.resolve("payments.jsonl"), payments);
    }

    static Topology topology(Path inputs, Path outputs) throws IOException {
        Shop shop = new Shop(Files.createDirectories(outputs));
        KStream<String, Order> orders = shop.builder.stream(
                "orders",
                From.file(inputs.resolve("orders.csv"), Order.class)
                        .keyedBy(Order::id)
                        .timestamp("ts")
                        .watermark(Duration.ofMinutes(1))
                        .with("LATE", "reject"));
        KStream<String, Payment> payments = shop.builder.stream(
                "payments",
                From.file(inputs.resolve("payments.jsonl"), Payment.class)
                        .keyedBy(Payment::orderId)
                        .timestamp("ts"));
        shop.splitAndMerge(orders);
        shop.joinAndSummarize(orders, payments);
        shop.lookUpAndQuery(orders);
        shop.write(
                "breaks",
                orders.reconcile(
                        payments,
                        Reconciliation.of(Order.class, Payment.class).compare("cents", Order::cents, Payment::cents)));
        shop.write("rejected-orders", orders.rejects());
        return shop.builder.build().settingFailuresAside();
    }

    /** Each output's lines, sorted. */
    static Map<String, List<String>> read(Path outputs) throws IOException {
        Map<String, List<String>> lines = new TreeMap<>();
        try (Stream<Path> files = Files.list(outputs)) {
            for (Path file :
                    files.filter(file -> file.toString().endsWith(".jsonl")).toList()) {
                lines.put(
                        file.getFileName().toString(),
                        Files.readAllLines(file).stream().sorted().toList());
            }
        }
        return lines;
    }

    static Result resultOf(Order order, Payment payment) {
        if (order == null) {
            return new Stray(payment.cents());
        }
        return payment == null ? new Unpaid(order) : new Paid(order, payment.cents());
    }

    private void splitAndMerge(KStream<String, Order> orders) {
        Policy policy = new Policy(500);
        Map<String, KStream<String, Order>> branches = orders.split(Named.as("size-"))
                .branch((id, order) -> order.cents() >= policy.largeCents(), Branched.as("large"))
                .defaultBranch(Branched.as("small"));
        KStream<String, Spent> large = branches.get("size-large")
                .flatMapValues(
                        order -> List.of(new Spent(order.customer(), 500), new Spent("rest", order.cents() - 500)));
        KStream<String, Spent> small =
                branches.get("size-small").mapValues(order -> new Spent(order.customer(), order.cents()));
        write("merged", large.merge(small));
        write("shares", small.mapValues(spent -> 1000 / spent.cents(), Named.as("share")));
        write("free", small.rejects());
        write(
                "distinct",
                small.mapValues(spent -> StringValue.of(spent.customer()))
                        .deduplicate((id, name) -> id, Duration.ofMinutes(5))
                        .mapValues(StringValue::getValue));
    }

    private void joinAndSummarize(KStream<String, Order> orders, KStream<String, Payment> payments) {
        KStream<String, Result> results = orders.outerJoin(
                payments,
                Shop::resultOf,
                Pairing.between(Duration.ZERO, Duration.ofMinutes(1))
                        .where((Order order, Payment payment) -> payment.cents() % 7 != 0));
        write("results", results);
        write(
                "summaries",
                results.groupBy((id, result) -> new Policy(id.hashCode() % 5))
                        .windowedBy(TimeWindows.ofSizeAndGrace(Duration.ofMinutes(20), Duration.ofMinutes(1)))
                        .aggregate(() -> new Summary(0, 0, 0), (key, result, summary) -> summary.with(result))
                        .toStream());
        write(
                "visits",
                orders.groupBy((id, order) -> order.customer())
                        .windowedBy(SessionWindows.ofInactivityGapWithNoGrace(Duration.ofMinutes(3)))
                        .count()
                        .toStream());
    }

    private void lookUpAndQuery(KStream<String, Order> orders) {
        List<Customer> customers = List.of(new Customer("c1", "north"), new Customer("c2", "south"));
        write(
                "regions",
                orders.join(
                        builder.table(
                                "customers", From.<Customer>values(customers).keyedBy(Customer::name)),
                        (id, order) -> order.customer(),
                        (order, customer) -> customer.region()));
        write(
                "spent",
                builder.sql(
                        "SELECT customer, sum(cents) AS cents FROM o GROUP BY customer",
                        Map.of("o", orders),
                        Spent.class));
    }

    private <K, V> void write(String name, KStream<K, V> stream) {
        stream.mapValues((key, value) -> KeyValue.pair(key, value)).to(name, To.file(outputs.resolve(name + ".jsonl")));
    }
}
