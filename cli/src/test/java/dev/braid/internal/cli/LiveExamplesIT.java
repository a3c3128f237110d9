package dev.braid.internal.cli;

import static dev.braid.internal.cli.Serving.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The examples that need a broker, from their own files, against a Mosquitto of the test's own. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveExamplesIT {
    private static final Path MERGE = Path.of("examples/merge-through-memory");
    private static final Path JOIN = Path.of("examples/join-with-a-window");
    private static final Path READINGS = Path.of("examples/two-sensors/ordered-merge.expected.jsonl");
    private static final List<String> WAYS = List.of("latest", "one-device", "close-in-time", "merge-agg", "averages");

    private interface Sender {
        /** Returns once the rules have read it. */
        void send(String stream, String record, int countInStream, int countInAll) throws Exception;
    }

    @TempDir
    Path folder;

    private String brokerPort;
    private Process broker;
    private Serving server;

    @BeforeEach
    void start() throws Exception {
        Programs.find("mosquitto_pub");
        Programs.find("curl");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            brokerPort = String.valueOf(free.getLocalPort());
        }
        broker = new ProcessBuilder(Programs.find("mosquitto"), "-v", "-p", brokerPort)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("broker.log").toFile())
                .start();
        awaitBrokerLines(" running", 1);
        server = new Serving(folder);
        server.ask(
                "PUT",
                "/metadata/sources/mqtt/confKeys/default",
                json("{'server': 'tcp://127.0.0.1:" + brokerPort + "'}"));
    }

    @AfterEach
    void stop() throws InterruptedException {
        try {
            if (server != null) {
                server.close();
            }
        } finally {
            if (broker != null) {
                broker.destroy();
                broker.waitFor();
            }
        }
    }

    @Test
    void eachWayToCombineTheMergedStreamGivesItsRows() throws Exception {
        createAll(MERGE, "streams");
        createAll(MERGE, "rules");
        awaitBrokerLines("Sending SUBACK", 1);

        sendAtTheirOwnPace((stream, record, countInStream, countInAll) -> {
            if (stream.equals("stream1")) {
                publish(stream, record);
            } else {
                server.push("/" + stream, record);
            }
            WAYS.forEach(way -> server.awaitRead(way, "mergedStream", countInAll));
        });

        for (String way : WAYS) {
            assertLogs(MERGE, way);
        }
    }

    @Test
    void theMergesFeedReachesBothStreams() throws Exception {
        createAll(MERGE, "streams");
        createAll(MERGE, "rules");
        awaitBrokerLines("Sending SUBACK", 1);

        feed(MERGE);

        server.awaitRead("latest", "mergedStream", 20);
        assertThat(server.awaitLogged("latest", 20)).endsWith(json("{'humidity':80.5,'temperature':30.34}"));
    }

    @Test
    void byArrivalTheJoinLogsTwoArraysOfFourPairs() throws Exception {
        startJoin("by-arrival");

        sendAtTheirOwnPace((stream, record, countInStream, countInAll) -> {
            publish(stream, record);
            server.awaitRead("by-arrival", stream, countInStream);
        });

        assertLogs(JOIN, "by-arrival");
    }

    /** {@link ExamplesTest} holds the recorded files to the same rows. */
    @Test
    void inEventTimeTheJoinLogsTwoThreeAndThreePairs() throws Exception {
        startJoin("in-event-time");

        feed(JOIN);
        server.awaitRead("in-event-time", "stream1", 10);
        server.awaitRead("in-event-time", "stream2", 10);
        server.ask("POST", "/rules/in-event-time/stop?drain=true", "");

        assertLogs(JOIN, "in-event-time");
    }

    private void startJoin(String rule) throws IOException {
        createAll(JOIN, "streams");
        server.ask("POST", "/rules", Repository.read(JOIN.resolve("rules/" + rule + ".json")));
        awaitBrokerLines("Sending SUBACK", 2);
    }

    private void createAll(Path example, String kind) throws IOException {
        for (Path file : Repository.files(example.resolve(kind).toString(), ".json")) {
            server.ask("POST", "/" + kind, Repository.read(file));
        }
    }

    /** The first reading comes at a window's start. Then the clock reaches the end of the last one's window. */
    private void sendAtTheirOwnPace(Sender sender) throws Exception {
        List<String> readings = Repository.read(READINGS).lines().toList();
        int temperatures = 0;
        for (int count = 1; count <= readings.size(); count++) {
            String reading = readings.get(count - 1);
            server.clock.setPastStart(timeOf(reading) - timeOf(readings.get(0)));
            if (reading.contains("temperature")) {
                sender.send("stream1", reading, ++temperatures, count);
            } else {
                sender.send("stream2", reading, count - temperatures, count);
            }
        }
        server.clock.setPastStart(1000);
    }

    private static long timeOf(String reading) {
        return Long.parseLong(reading.replaceAll(".*\"ts\":(\\d+).*", "$1"));
    }

    private void publish(String topic, String record) throws IOException, InterruptedException {
        Programs.run(
                folder, "mosquitto_pub", "-h", "127.0.0.1", "-p", brokerPort, "-q", "1", "-t", topic, "-m", record);
    }

    private void feed(Path example) throws IOException, InterruptedException {
        Programs.run(
                Repository.ROOT,
                "env",
                "MQTT_PORT=" + brokerPort,
                "PUSH_PORT=" + server.pushPort.getPort(),
                example.resolve("feed").toString());
    }

    private void assertLogs(Path example, String rule) throws IOException {
        List<String> expected = Repository.read(example.resolve("rules/" + rule + ".expected.jsonl"))
                .lines()
                .toList();
        server.awaitLogged(rule, expected.size());
        server.ask("POST", "/rules/" + rule + "/stop", "");
        assertThat(server.logged(rule)).as(rule).isEqualTo(expected);
    }

    private void awaitBrokerLines(String words, int count) {
        Serving.await(() -> contentOf(folder.resolve("broker.log").toFile())
                        .lines()
                        .filter(line -> line.contains(words))
                        .count()
                >= count);
    }
}
