package dev.braid.internal.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.Mqtt5BlockingClient;
import dev.braid.connector.Commons;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.runtime.checkpoint.Durability;
import dev.braid.internal.runtime.checkpoint.StateFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that keep state, and are stopped and started. */
@Timeout(60)
class SessionIT {
    @TempDir
    Path folder;

    private Mosquitto broker;

    @BeforeEach
    void startBroker() throws Exception {
        broker = new Mosquitto(folder, "");
        broker.start();
    }

    @AfterEach
    void stopBroker() throws Exception {
        broker.stop();
    }

    @ParameterizedTest
    @CsvSource({"3.1.1, true", "3.1.1, false", "5, true", "5, false"})
    void aStopKeepsTheSessionAndADrainGivesItUp(String version, boolean journal) throws Exception {
        String script = query(version, "TOPIC='t'");
        TestJob first = start(script, journal).awaitListening("s");
        broker.publish("t", numbers(0, 100));
        List<String> rows = new ArrayList<>(first.suspend());
        broker.publish("t", numbers(100, 200));
        rows.addAll(start(script, journal).awaitRows(200 - rows.size()).drain());
        assertThat(rows).isEqualTo(numbers(0, 200));

        broker.publish("t", numbers(200, 201));
        TestJob third = start(script, journal).awaitListening("s");
        broker.publish("t", numbers(201, 202));
        assertThat(third.awaitRows(1).drain()).isEqualTo(numbers(201, 202));
        assertThat(third.warnings).isEmpty();
    }

    @Test
    void aBacklogPassesThroughASmallJournalWithoutARepeat() throws Exception {
        String script = query("5", "TOPIC='t'");
        assertThat(start(script, true).awaitListening("s").suspend()).isEmpty();
        Files.write(folder.resolve("feed.jsonl"), numbers(0, 20_000));
        TestJob.start(
                        folder,
                        "CREATE SINK o WITH (%s, TOPIC='t', QOS=1); INSERT INTO o SELECT * FROM 'feed.jsonl'"
                                .formatted(broker.properties("3.1.1")))
                .finish();

        TestJob reader = plan(script, true);
        reader.limits = Limits.STANDARD.with(Limit.JOURNAL_SIZE, 256 << 10);
        assertThat(reader.start().awaitRows(20_000).drain()).isEqualTo(numbers(0, 20_000));
        assertThat(reader.warnings).isEmpty();
    }

    @Test
    void aChangedFilterReplacesTheOldOneAndRetainedMessagesComeOnce() throws Exception {
        Mqtt5BlockingClient client = broker.client();
        client.publishWith()
                .topic("b")
                .qos(MqttQos.AT_LEAST_ONCE)
                .retain(true)
                .payload("{\"n\":0}".getBytes(UTF_8))
                .send();
        client.disconnect();
        assertThat(start(query("5", "TOPIC='a'"), true).awaitListening("s").suspend())
                .isEmpty();
        assertThat(start(query("5", "TOPIC='b'"), true)
                        .awaitRows(1)
                        .awaitListening("s")
                        .suspend())
                .isEqualTo(numbers(0, 1));

        TestJob third = start(query("5", "TOPIC='b'"), true).awaitListening("s");
        broker.publish("a", numbers(1, 2));
        broker.publish("b", numbers(2, 3));
        assertThat(third.awaitRows(1).drain()).isEqualTo(numbers(2, 3));
        assertThat(third.warnings).isEmpty();
    }

    @Test
    void aStopDoesNotWaitOutAnOutageAndTheRestartSendsEachRowOnce() throws Exception {
        Files.write(folder.resolve("feed.jsonl"), numbers(0, 3000));
        String script = "CREATE SINK o WITH (%s, TOPIC='t', QOS=1); INSERT INTO o SELECT * FROM 'feed.jsonl'"
                .formatted(broker.properties("5"));
        String reading = query("5", "TOPIC='t', CLIENTID='reader'");
        assertThat(TestJob.start(folder, reading).awaitListening("s").drain()).isEmpty();
        broker.stop();
        TestJob first = start(script, true);
        Await.until("its backlog is full", () -> first.recordsRead() >= 1024);
        first.suspend();

        broker.start();
        start(script, true).finish();
        start(script, true).finish();
        broker.publish("t", numbers(3000, 3001));
        assertThat(TestJob.start(folder, reading).awaitRows(3001).drain()).isEqualTo(numbers(0, 3001));
    }

    private TestJob start(String script, boolean journal) {
        return plan(script, journal).start();
    }

    private TestJob plan(String script, boolean journal) {
        Durability state = new Durability(new StateFolder(folder.resolve("state")), Duration.ofMillis(50), journal, "");
        return new TestJob(folder, script, new Commons(), state);
    }

    private String query(String version, String properties) {
        return "CREATE STREAM s () WITH (%s, %s); SELECT * FROM s".formatted(broker.properties(version), properties);
    }

    private static List<String> numbers(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(number -> "{\"n\":" + number + "}")
                .toList();
    }
}
