package dev.braid.internal.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.DurationProto;
import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.mqtt5.Mqtt5BlockingClient;
import dev.braid.connector.Commons;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.testing.Transcript;
import dev.braid.row.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold with any broker, in both versions of the protocol. */
@Timeout(60)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrokerSuite {
    TestBroker broker;
    Path folder;

    abstract TestBroker newBroker(Path home);

    @BeforeAll
    void startBroker(@TempDir Path temporary) throws Exception {
        folder = temporary;
        broker = newBroker(folder);
        broker.start();
    }

    @AfterAll
    void stopBroker() throws Exception {
        broker.stop();
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void capturesTopicLevelsAndGoesOnPastABadPayload(String version) throws Exception {
        TestJob job = read(version, "DATASOURCE='plant/{line}/{machine}/temp'");

        broker.publish("plant/a/press/speed", List.of("{\"c\":0}"));
        broker.publish("plant/a/press/temp", List.of("{\"c\":1}", "{broken", "[{\"c\":2}, {\"c\":3}]"));

        assertThat(job.awaitRows(3).drain())
                .containsExactly(
                        "{\"c\":1,\"line\":\"a\",\"machine\":\"press\"}",
                        "{\"c\":2,\"line\":\"a\",\"machine\":\"press\"}",
                        "{\"c\":3,\"line\":\"a\",\"machine\":\"press\"}");
    }

    @ParameterizedTest
    @CsvSource({"3.1.1, 0", "3.1.1, 1", "3.1.1, 2", "5, 0", "5, 1", "5, 2"})
    void rowsPassFromASinkToASourceInOrder(String version, int qos) throws Exception {
        String topic = "TOPIC='relay', QOS=" + qos;
        TestJob reader = read(version, topic);

        TestJob writer = write(version, topic, numbers(0, 300));
        writer.finish();

        assertThat(reader.awaitRows(300).drain()).isEqualTo(numbers(0, 300));
        assertThat(writer.warnings).isEmpty();
        assertThat(reader.warnings).isEmpty();
    }

    @Test
    void protobufPassesFromASinkToASource() throws Exception {
        FileDescriptorSet schema = FileDescriptorSet.newBuilder()
                .addFile(DurationProto.getDescriptor().toProto())
                .build();
        Files.write(folder.resolve("span.desc"), schema.toByteArray());
        String topic = "TOPIC='spans', QOS=1, FORMAT='protobuf', SCHEMA='span.desc#Duration'";
        // The second has only defaults, and so is a message of no bytes.
        List<String> rows = List.of("{\"seconds\":-1,\"nanos\":255}", "{\"seconds\":0,\"nanos\":0}");
        TestJob reader = read("5", topic);

        write("5", topic, rows).finish();

        assertThat(reader.awaitRows(2).drain()).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void aRetainedRowReachesALaterSubscriber(String version) throws Exception {
        String topic = "retained/" + tag(version);
        write(
                        version,
                        "TOPIC='" + topic + "', QOS=1, RETAINED='true', FORMAT='delimited'",
                        List.of("{\"a\":1,\"b\":\"x,y\"}"))
                .finish();

        Mqtt5BlockingClient client = broker.client();
        try (var messages = client.publishes(MqttGlobalPublishFilter.ALL)) {
            client.subscribeWith().topicFilter(topic).send();

            assertThat(new String(messages.receive().getPayloadAsBytes(), UTF_8))
                    .isEqualTo("1,\"x,y\"");
        } finally {
            client.disconnect();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void aDrainedSessionGoesOnWhereItStopped(String version) throws Exception {
        String topic = "kept/" + tag(version);
        String session = "TOPIC='" + topic + "', CLIENTID='kept" + tag(version) + "'";
        read(version, session).drain();
        broker.publish(topic, numbers(0, 400));

        List<String> rows = new ArrayList<>(start(version, session).awaitRows(1).drain());
        broker.publish(topic, numbers(400, 410));
        rows.addAll(start(version, session).awaitRows(410 - rows.size()).drain());

        assertThat(rows).isEqualTo(numbers(0, 410));
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void whatWasNotTakenIsNotAcknowledged(String version) throws Exception {
        String topic = "untaken/" + tag(version);
        String session = "TOPIC='" + topic + "', CLIENTID='untaken" + tag(version) + "'";
        Source source = new TestJob(folder, query(version, session)).source("s");

        try (SourceReader neverRead = source.read(new Selection(List.of(), true))) {
            Await.until("it listens", source::isListening);
            broker.publish(topic, numbers(0, 10));
            Await.until("it is behind", () -> !source.isListening());
        }

        assertThat(start(version, session).awaitRows(10).drain()).isEqualTo(numbers(0, 10));
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void aWrongPasswordStopsASourceOrASink(String version) throws Exception {
        String login = "TYPE='mqtt', TOPIC='t', PROTOCOLVERSION='%s', SERVER='tcp://%s:mistaken@127.0.0.1:%d'"
                .formatted(version, TestBroker.USER, broker.port());
        Files.write(folder.resolve("one.jsonl"), numbers(0, 1));

        for (String script : List.of(
                "CREATE STREAM s () WITH (" + login + "); SELECT * FROM s",
                "CREATE SINK s WITH (" + login + "); INSERT INTO s SELECT * FROM 'one.jsonl'")) {
            assertThatThrownBy(TestJob.start(folder, script)::finish)
                    .hasMessageContainingAll(broker.address(), "refused the connection", "PASSWORD")
                    .hasMessageNotContaining("mistaken");
        }
    }

    @Test
    void aBrokerThatIsDownIsWaitedForAndEachOutageIsReportedOnce() throws Exception {
        broker.stop();
        List<TestJob> jobs = List.of(start("3.1.1", "TOPIC='outage'"), start("5", "TOPIC='outage'"));
        TestJob writer = write("5", "TOPIC='unread', QOS=1", numbers(0, 5));
        Await.until("the sink warns", () -> !writer.warnings.isEmpty());
        assertThat(writer.hasEnded()).isFalse();
        for (TestJob job : jobs) {
            Await.until("the source warns", () -> !job.warnings.isEmpty());
        }

        broker.start();
        writer.finish();
        sendToAll(jobs, 0);
        broker.stop();
        for (TestJob job : jobs) {
            Await.until("the source warns again", () -> job.warnings.size() > 1);
            assertThat(job.source("s").isListening()).isFalse();
        }
        broker.start();
        sendToAll(jobs, 1);

        for (TestJob job : jobs) {
            assertThat(job.drain()).isEqualTo(numbers(0, 2));
            assertThat(job.troubles).map(String::isEmpty).containsExactly(false, true, false, true);
            assertThat(job.warnings).hasSize(2).allMatch(warning -> warning.contains(broker.address()));
        }
    }

    @Test
    void aTemplateChoosesEachRowsTopicAndTheReaderCanSeeIt() throws Exception {
        Source source = new TestJob(folder, query("5", "TOPIC='routed/#'")).source("s");
        Selection metadata = Transcript.select(Selection.Reading.METADATA, source.metadata());
        try (SourceReader reader = source.read(metadata)) {
            Await.until("it listens", source::isListening);
            write("5", "TOPIC='routed/{{.n}}', QOS=1", List.of("{\"n\":1}", "{\"n\":\"a/b\"}", "{}", "{\"n\":2}"))
                    .finish();

            assertThat(new Transcript(metadata).read(reader, 2).rows)
                    .map(Row::toString)
                    .containsExactly("[\"routed/1\",1,1]", "[\"routed/2\",1,2]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void jobsShareASubscriptionAndTheSlowestHoldsItBackWithoutLoss(String version) throws Exception {
        // With one client id, a second connection would throw the first out, and that would be warned of.
        String properties = "TOPIC='common%1$s', CLIENTID='common%1$s', SHARED='true'".formatted(tag(version));
        Commons commons = new Commons();
        TestJob quickJob = new TestJob(folder, query(version, properties), commons);
        Source quick = quickJob.source("s");
        Source slow = new TestJob(folder, query(version, properties), commons).source("s");
        Selection field = Transcript.select("n");
        List<String> large = IntStream.range(0, 8)
                .mapToObj(n -> "{\"n\":" + n + ",\"x\":\"" + "x".repeat(1 << 20) + "\"}")
                .toList();
        Transcript quickRows = new Transcript(field);

        try (SourceReader quickReader = quick.read(field)) {
            try (SourceReader slowReader = slow.read(field)) {
                Await.until("it listens", quick::isListening);
                broker.publish("common" + tag(version), large);
                quickRows.read(quickReader, 4);
                Await.until("it is held back", () -> !quick.isListening());
                assertThat(new Transcript(field).read(slowReader, 5).rows)
                        .map(Row::toString)
                        .startsWith("[0]", "[1]", "[2]", "[3]", "[4]");
            }
            assertThat(quickRows.read(quickReader, 8).rows)
                    .map(row -> row.value(0))
                    .containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L);
        }
        assertThat(quickJob.warnings).isEmpty();
    }

    TestJob start(String version, String properties) {
        return TestJob.start(folder, query(version, properties));
    }

    TestJob read(String version, String properties) throws InterruptedException {
        return start(version, properties).awaitListening("s");
    }

    TestJob write(String version, String properties, List<String> records) throws IOException {
        Path file = Files.write(Files.createTempFile(folder, "records", ".jsonl"), records);
        return TestJob.start(
                folder,
                "CREATE SINK o WITH (%s, %s); INSERT INTO o SELECT * FROM '%s'"
                        .formatted(broker.properties(version), properties, file.getFileName()));
    }

    static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(n -> "{\"n\":" + n + "}").toList();
    }

    static String tag(String version) {
        return version.substring(0, 1);
    }

    String query(String version, String properties) {
        return "CREATE STREAM s () WITH (%s, %s); SELECT * FROM s".formatted(broker.properties(version), properties);
    }

    private void sendToAll(List<TestJob> jobs, int number) throws InterruptedException {
        for (TestJob job : jobs) {
            job.awaitListening("s");
        }
        broker.publish("outage", numbers(number, number + 1));
        for (TestJob job : jobs) {
            job.awaitRows(number + 1);
        }
    }
}
