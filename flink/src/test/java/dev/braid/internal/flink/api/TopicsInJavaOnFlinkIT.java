package dev.braid.internal.flink.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Int64Value;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.braid.internal.kafka.KafkaBroker;
import dev.braid.kafka.Consumed;
import dev.braid.kafka.Materialized;
import dev.braid.kafka.Produced;
import dev.braid.kafka.SerializableSerde;
import dev.braid.kafka.StreamsConfig;
import dev.braid.streams.Engine;
import dev.braid.streams.Job;
import dev.braid.streams.JoinWindows;
import dev.braid.streams.KStream;
import dev.braid.streams.KeyValue;
import dev.braid.streams.StreamsBuilder;
import dev.braid.streams.TimeWindows;
import dev.braid.streams.tally.Outcome;
import dev.braid.streams.tally.Tally;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A Kafka Streams application as it would be ported, with serdes that are not serializable. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TopicsInJavaOnFlinkIT {
    private static final int PARTITIONS = 3;
    private static final int ORDERS = 300;

    sealed interface Result {}

    record Paid(long cents, String means) implements Result {}

    record Unpaid(long cents) implements Result {}

    static final class AmountSerde extends Serdes.WrapperSerde<Int64Value> {
        AmountSerde() {
            super((topic, amount) -> amount.toByteArray(), (topic, bytes) -> parse(bytes));
        }

        private static Int64Value parse(byte[] bytes) {
            try {
                return Int64Value.parseFrom(bytes);
            } catch (InvalidProtocolBufferException e) {
                throw new SerializationException(e);
            }
        }
    }

    private final KafkaBroker kafka = KafkaBroker.shared();
    private final String orders = kafka.newTopic(PARTITIONS);
    private final String payments = kafka.newTopic(PARTITIONS);
    private final Properties properties = new Properties();

    @TempDir
    Path folder;

    TopicsInJavaOnFlinkIT() {
        properties.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, kafka.address());
        properties.put(StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG, Serdes.StringSerde.class);
        properties.put(StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG, Serdes.StringSerde.class);
    }

    @Test
    void aJobThatIsStoppedGoesOnWithItsObjectsOnOtherTasks() {
        String expected = kafka.newTopic(1);
        String actual = kafka.newTopic(1);
        Properties keeping = new Properties();
        keeping.putAll(properties);
        keeping.put(StreamsConfig.STATE_DIR_CONFIG, folder);
        keeping.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 200);

        send(0, ORDERS / 2);
        try (Job first = job(actual, keeping, Engine.flink().parallelism(3))) {
            readAll(first, ORDERS / 2);
            first.stop();
            assertThat(first.await().count("join_1", Outcome.PENDING)).isPositive();
            assertThat(first.tally().count("totals", Outcome.PENDING)).isPositive();
        }
        send(ORDERS / 2, ORDERS);
        Tally resumed = drained(job(actual, keeping, Engine.flink().parallelism(2)));
        Tally embedded = drained(job(expected, properties, Engine.embedded()));

        assertThat(rowsOf(actual)).hasSizeGreaterThan(ORDERS).isEqualTo(rowsOf(expected));
        assertThat(resumed.toJson()).isEqualTo(embedded.toJson());
    }

    @Test
    void aStopWithNoStateEndsTheJobAndClosesNothing() {
        String out = kafka.newTopic(1);
        send(0, 4);

        try (Job job = job(out, properties, Engine.flink())) {
            readAll(job, 4);
            job.stop();

            assertThat(job.await().read("orders")).isEqualTo(4);
            assertThat(rowsOf(out)).noneMatch(row -> row.contains("Unpaid"));
        }
    }

    private Job job(String out, Properties settings, Engine engine) {
        Duration never = Duration.ofHours(1);
        Serde<List<Long>> amounts = SerializableSerde.madeBy(TopicsInJavaOnFlinkIT::listSerde);
        StreamsBuilder builder = new StreamsBuilder();
        KStream<String, Result> results = builder.stream(
                        orders,
                        Consumed.with(Serdes.String(), new AmountSerde())
                                .withName("orders")
                                .withIdle(never))
                .mapValues(amount -> Int64Value.of(100 * amount.getValue()))
                .leftJoin(
                        builder.stream(
                                payments,
                                Consumed.<String, String>as("payments").withIdle(never)),
                        (amount, means) ->
                                means == null ? new Unpaid(amount.getValue()) : new Paid(amount.getValue(), means),
                        JoinWindows.ofTimeDifferenceAndGrace(Duration.ofSeconds(5), Duration.ofSeconds(1)));
        KStream<String, String> totals = results.groupBy((id, result) -> id.substring(id.length() - 1))
                .windowedBy(TimeWindows.ofSizeAndGrace(Duration.ofSeconds(100), Duration.ofSeconds(1)))
                .aggregate(
                        ArrayList::new,
                        TopicsInJavaOnFlinkIT::withUnpaid,
                        Materialized.<String, List<Long>>as("totals").withValueSerde(amounts))
                .toStream()
                .map((window, unpaid) -> KeyValue.pair(window.toString(), unpaid.toString()));
        totals.foreach((window, unpaid) -> assertThat(unpaid).startsWith("["));
        results.mapValues(result -> result.toString()).merge(totals).to(out, Produced.as("out"));
        return new Job(builder.build(), settings, engine);
    }

    @SuppressWarnings("unchecked") // Kafka takes the list's raw class.
    private static Serde<List<Long>> listSerde() {
        return Serdes.ListSerde(ArrayList.class, Serdes.Long());
    }

    private static List<Long> withUnpaid(String key, Result result, List<Long> soFar) {
        if (result instanceof Unpaid unpaid) {
            soFar.add(unpaid.cents());
        }
        return soFar;
    }

    /** An order each second. Three in four are paid, in another partition; the rest have a payment that names no order. */
    private void send(int from, int to) {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        for (int number = from; number < to; number++) {
            byte[] id = ("o" + number).getBytes(UTF_8);
            long millis = 1000L * number;
            records.add(new ProducerRecord<>(
                    orders,
                    number % PARTITIONS,
                    millis,
                    id,
                    Int64Value.of(number + 1L).toByteArray()));
            byte[] paidId = number % 4 == 0 ? "none".getBytes(UTF_8) : id;
            records.add(new ProducerRecord<>(
                    payments, (number + 1) % PARTITIONS, millis + 2000, paidId, "card".getBytes(UTF_8)));
        }
        kafka.send(records);
    }

    private static Tally drained(Job job) {
        try (job) {
            readAll(job, ORDERS);
            job.drain();
            return job.await();
        }
    }

    private static void readAll(Job job, int records) {
        job.start();
        while (job.tally().read("orders") < records || job.tally().read("payments") < records) {
            assertThat(job.await(Duration.ofMillis(50))).isEmpty();
        }
    }

    private List<String> rowsOf(String topic) {
        return kafka.readSettled(topic).stream()
                .map(record -> new String(record.key(), UTF_8) + " " + new String(record.value(), UTF_8) + " at "
                        + record.timestamp())
                .sorted()
                .toList();
    }
}
