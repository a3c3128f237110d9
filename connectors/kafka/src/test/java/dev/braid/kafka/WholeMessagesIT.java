package dev.braid.kafka;

import static dev.braid.internal.kafka.KafkaBroker.bytes;
import static dev.braid.internal.kafka.KafkaBroker.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.kafka.KafkaBroker;
import dev.braid.streams.Job;
import dev.braid.streams.JoinWindows;
import dev.braid.streams.KStream;
import dev.braid.streams.Rejected;
import dev.braid.streams.StreamsBuilder;
import dev.braid.streams.To;
import dev.braid.streams.ValueJoiner;
import dev.braid.streams.tally.Outcome;
import dev.braid.streams.tally.Tally;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serdes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The short ways from a topic into a topology, and from a join on several threads to a topic, change no result. */
@Timeout(60)
class WholeMessagesIT {
    private static final Consumed<byte[], byte[]> LIVE = Consumed.with(Serdes.ByteArray(), Serdes.ByteArray());

    private final KafkaBroker broker = KafkaBroker.shared();
    private final StreamsBuilder builder = new StreamsBuilder();
    private final Properties properties = new Properties();
    private final String in = broker.newTopic(1);

    @Test
    void recordsThatCannotBeTakenWholeKeepTheirPlacesInALiveTopic() throws InterruptedException {
        BlockingQueue<String> values = new LinkedBlockingQueue<>();
        List<Rejected<byte[]>> rejects = new ArrayList<>();
        KStream<byte[], byte[]> stream = builder.stream(in, LIVE);
        stream.mapValues(value -> String.valueOf(text(value))).to("values", To.collection(values));
        stream.rejects().to("rejects", To.collection(rejects));
        properties.put("limit.record-size", "2k");

        try (Job job = newJob()) {
            job.start();
            // The reader may have begun its first slices before it was given anything to fill.
            for (String first : List.of("one", "two")) {
                broker.send(in, 0, 1000, "k", first);
                assertThat(values.take()).isEqualTo(first);
            }
            broker.send(List.of(
                    new ProducerRecord<>(in, 0, 1000L, null, bytes("no key")),
                    new ProducerRecord<>(in, 0, 1000L, bytes("k"), new byte[3000]),
                    new ProducerRecord<>(in, 0, 1000L, bytes("k"), (byte[]) null),
                    new ProducerRecord<>(in, 0, 1000L, bytes("k"), bytes("last"))));
            assertThat(List.of(values.take(), values.take(), values.take())).containsExactly("no key", "null", "last");
            broker.growTopic(in, 2);
            broker.send(in, 1, System.currentTimeMillis(), "k", "in a new partition");
            assertThat(values.take()).isEqualTo("in a new partition");
            job.drain();
            Tally tally = job.await();

            assertThat(tally.read(in)).isEqualTo(7);
            assertThat(tally.warnings()).noneMatch(warning -> warning.contains("state.dir"));
            assertThat(rejects).map(Rejected::position).containsExactly(in + "[0]:3");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aJoinerMayReuseItsArrayOrGiveATombstone(int threads) {
        ThreadLocal<byte[]> reused = ThreadLocal.withInitial(() -> new byte[Integer.BYTES]);
        String out = broker.newTopic(1);

        Tally tally = join(2000, threads, out, (left, right) -> {
            System.arraycopy(right, 0, reused.get(), 0, Integer.BYTES);
            return numberIn(left) % 100 == 0 ? null : reused.get();
        });

        assertThat(tally.written(out)).isEqualTo(2000);
        assertThat(broker.read(out))
                .map(record -> hex(record.key()) + "=" + hex(record.value()) + " at " + record.timestamp())
                .isEqualTo(IntStream.range(0, 2000)
                        .mapToObj(number -> hex(fourBytes(number)) + "="
                                + hex(number % 100 == 0 ? null : fourBytes(number)) + " at " + number)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aPairThatTheTopicOrTheProducerRefusesFailsAlone(int threads, @TempDir Path folder) throws IOException {
        Path rejects = folder.resolve("rejects.jsonl");
        properties.put("rejects.file", rejects);
        String out = broker.newTopic(1, Map.of("max.message.bytes", "5000"));
        properties.put("max.request.size", "2000");

        Tally tally = join(10, threads, out, (left, right) -> switch (numberIn(left)) {
            case 4 -> new byte[6000];
            case 7 -> new byte[3000];
            default -> left;
        });

        assertThat(broker.read(out)).map(record -> numberIn(record.value())).containsExactly(0, 1, 2, 3, 5, 6, 8, 9);
        assertThat(tally.written(out)).isEqualTo(8);
        assertThat(tally.count(out, Outcome.FAILED)).isEqualTo(2);
        assertThat(tally.warnings()).anySatisfy(warning -> assertThat(warning).contains("larger than the 5000 bytes"));
        assertThat(tally.warnings()).anySatisfy(warning -> assertThat(warning).startsWith("The job has no state.dir"));
        assertThat(Files.readAllLines(rejects))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains(in + "[0]:4 + ", base64(new byte[6000])),
                        line -> assertThat(line).contains(in + "[0]:7 + ", base64(new byte[3000])));
    }

    /** Joins two live topics in which each number is a key, a value and a timestamp. Most of the keys are not valid text. */
    private Tally join(int count, int threads, String out, ValueJoiner<byte[], byte[], byte[]> joiner) {
        String other = broker.newTopic(1);
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            for (String topic : List.of(in, other)) {
                records.add(new ProducerRecord<>(topic, 0, (long) number, fourBytes(number), fourBytes(number)));
            }
        }
        broker.send(records);
        builder.stream(in, LIVE)
                .join(
                        builder.stream(other, LIVE),
                        joiner,
                        JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofSeconds(1)))
                .to(out, Produced.with(Serdes.ByteArray(), Serdes.ByteArray()));
        properties.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, threads);
        try (Job job = newJob()) {
            job.start();
            while (job.tally().read(in) < count || job.tally().read(other) < count) {
                assertThat(job.await(Duration.ofMillis(20))).isEmpty();
            }
            job.drain();
            return job.await();
        }
    }

    private Job newJob() {
        properties.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, broker.address());
        properties.put(StreamsConfig.APPLICATION_ID_CONFIG, in);
        return new Job(builder.build(), properties);
    }

    private static byte[] fourBytes(int number) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
    }

    private static int numberIn(byte[] bytes) {
        return ByteBuffer.wrap(bytes).getInt();
    }

    private static String base64(byte[] bytes) {
        return '"' + Base64.getEncoder().encodeToString(bytes) + '"';
    }

    private static String hex(byte[] bytes) {
        return bytes == null ? "none" : HexFormat.of().formatHex(bytes);
    }
}
