package dev.braid.internal.mqtt;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.row.RowBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MosquittoIT extends BrokerSuite {
    private static final String JOIN = """
            CREATE STREAM heat () WITH (%s, TIMESTAMP="ts", WATERMARK="2s");
            CREATE STREAM damp () WITH (%s, TIMESTAMP="ts", WATERMARK="2s");
            SELECT heat.id, heat.ts, heat.v AS celsius, damp.v AS humidity FROM heat LEFT JOIN damp USING (id) WITHIN 1s;
            """;

    @Override
    TestBroker newBroker(Path home) {
        return new Mosquitto(home, "");
    }

    @ParameterizedTest
    @CsvSource({"3.1.1, 1", "5, 1", "3.1.1, 2", "5, 2"})
    void aRestartInMidStreamLosesNothing(String version, int qos) throws Exception {
        String name = "restart" + tag(version) + qos;
        String shared = "TOPIC='" + name + "', QOS=" + qos + ", CLIENTID='" + name;
        List<String> sent = numbers(0, 5_000);
        TestJob reader = read(version, shared + "in'");
        Path feed = Files.write(folder.resolve(name + ".jsonl"), sent.subList(0, 4_000));
        TestJob writer = TestJob.start(
                folder,
                "CREATE SINK o WITH (%s, %sout'); INSERT INTO o SELECT * FROM '%s' WITH (FOLLOW='true')"
                        .formatted(broker.properties(version), shared, feed.getFileName()));

        reader.awaitRows(1);
        broker.stop();
        Files.write(feed, sent.subList(4_000, 5_000), StandardOpenOption.APPEND);
        Await.until("both ends warn", () -> !reader.warnings.isEmpty() && !writer.warnings.isEmpty());
        broker.start();
        Await.until("every row has come", () -> Set.copyOf(reader.rows()).size() == sent.size());
        writer.drain();

        // Even at QoS 2 some may come twice, because Mosquitto sends them anew after a restart: see docs/mqtt.md.
        assertThat(reader.drain().stream().distinct().toList()).isEqualTo(sent);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void aLostSessionIsRenewedWhileItsMessagesStillWait(String version) throws Exception {
        Source source = new TestJob(folder, query(version, "TOPIC='behind'")).source("s");
        Counter counter = new Counter();

        try (SourceReader reader = source.read(new Selection(List.of(), false))) {
            Await.until("it listens", source::isListening);
            broker.publish("behind", numbers(0, 1));
            Await.until("it is behind", () -> !source.isListening());
            broker.stop();
            broker.start();
            Await.until(
                    "it has subscribed again", () -> ((Mosquitto) broker).log().contains(" 1 behind"));
            broker.publish("behind", numbers(1, 3));
            while (counter.records < 3) {
                requireNonNull(reader.next()).decode(counter);
            }
        }

        assertThat(counter.records).isEqualTo(3);
    }

    @Test
    void aRecordedFeedGivesTheSameRowsFromFilesAndOverMqtt() throws Exception {
        Random random = new Random(7);
        List<String> heat = feed(random);
        List<String> damp = feed(random);
        Files.write(folder.resolve("heat.jsonl"), heat);
        Files.write(folder.resolve("damp.jsonl"), damp);
        List<String> fromFiles = TestJob.start(
                        folder, JOIN.formatted("DATASOURCE='heat.jsonl'", "DATASOURCE='damp.jsonl'"))
                .finish();

        String counts = "SELECT 'taken' AS mark FROM heat UNION ALL SELECT 'taken' AS mark FROM damp";
        String script = JOIN.formatted(
                broker.properties("3.1.1") + ", TOPIC='feed/heat'", broker.properties("5") + ", TOPIC='feed/damp'");
        TestJob live =
                TestJob.start(folder, script + counts).awaitListening("heat").awaitListening("damp");
        broker.publish("feed/damp", damp);
        broker.publish("feed/heat", heat);
        Await.until(
                "the job has taken both feeds",
                () -> live.rows().stream().filter(row -> row.contains("taken")).count() == heat.size() + damp.size());

        assertThat(fromFiles).anyMatch(row -> row.endsWith("null}")).anyMatch(row -> !row.endsWith("null}"));
        assertThat(live.drain().stream()
                        .filter(row -> !row.contains("taken"))
                        .sorted()
                        .toList())
                .isEqualTo(fromFiles.stream().sorted().toList());
    }

    /** Out of order, but by less than the watermark. */
    private static List<String> feed(Random random) {
        return IntStream.range(0, 500)
                .mapToObj(index -> "{\"id\":%d,\"ts\":%d,\"v\":%d}"
                        .formatted(random.nextInt(20), 1_700_000_000_000L + 100L * index + random.nextInt(1500), index))
                .toList();
    }

    private static final class Counter implements RecordSink {
        int records;

        @Override
        public RowBuilder begin(int part, long offset) {
            return new RowBuilder();
        }

        @Override
        public void commit(byte[] raw, int from, int to) {
            records++;
        }

        @Override
        public void malformed(int part, long offset, String rawText, String detail) {
            throw new AssertionError(detail);
        }
    }
}
