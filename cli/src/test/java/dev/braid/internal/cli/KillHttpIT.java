package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.assertj.core.api.ListAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills jobs while records are pushed to them. Each record is sent until it gets 200 or no answer, and then never again. */
class KillHttpIT {
    private static final int SENDERS = 4;
    private static final int ANSWERS_IN_A_RUN = 150;

    @TempDir
    Path folder;

    private final int port = KilledRuns.freePort();
    private final AtomicLong numbers = new AtomicLong();
    private final Set<Long> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<Long> unanswered = ConcurrentHashMap.newKeySet();

    @Test
    void everyRecordThatGot200ComesOutOnce() throws Exception {
        Files.writeString(folder.resolve("job.sql"), """
            CREATE STREAM pushed () WITH (TYPE="httppush", PORT="%d", DATASOURCE="/in");
            CREATE STREAM relayed () WITH (TYPE="memory", DATASOURCE="relay");
            CREATE STREAM pulse () WITH (TYPE="simulator", DATA='{"pulse": 1}', INTERVAL="20ms");
            CREATE SINK relay WITH (TYPE="memory", TOPIC="relay");
            CREATE SINK console WITH (TYPE="log");
            INSERT INTO relay SELECT n FROM pushed;
            INSERT INTO console SELECT * FROM pulse;
            SELECT n FROM relayed;
            """.formatted(port));
        try (KilledRuns runs =
                new KilledRuns(folder, "run", "job.sql", "--output", "out.jsonl", "--limit", "journal-size=4k")) {
            killAndStop(runs);

            assertAllAcknowledged(runs).doesNotHaveDuplicates();
            assertThat(bytesIn(folder.resolve("state/connectors/source-pushed")))
                    .isLessThan(5 << 10);
        }
    }

    @Test
    void aMemoryTopicBetweenRulesLosesNothing() throws Exception {
        writeRuleset();
        try (KilledRuns runs = new KilledRuns(folder, "run", "rules.json")) {
            runs.watchRule("c");
            killAndStop(runs);

            assertAllAcknowledged(runs);
        }
    }

    @Test
    void rulesThatAreStoppedUnderLoadRepeatNothing() throws Exception {
        writeRuleset();
        try (KilledRuns runs = new KilledRuns(folder, "run", "rules.json")) {
            stopUnderLoad(runs);
            finish(runs);

            assertAllAcknowledged(runs).doesNotHaveDuplicates();
        }
    }

    private void writeRuleset() throws IOException {
        Files.writeString(folder.resolve("rules.json"), """
            {"streams": {
              "pushed": "CREATE STREAM pushed () WITH (TYPE='httppush', PORT='%d', DATASOURCE='/in')",
              "relayed": "CREATE STREAM relayed () WITH (TYPE='memory', DATASOURCE='relay')",
              "pulse": "CREATE STREAM pulse () WITH (TYPE='simulator', DATA='{\\"pulse\\": 1}', INTERVAL='20ms')"},
             "rules": {
              "a": {"sql": "SELECT n FROM pushed", "options": {"qos": 1}, "actions": [{"memory": {"topic": "relay"}}]},
              "b": {"sql": "SELECT n FROM relayed", "options": {"qos": 1},
                    "actions": [{"file": {"path": "out.jsonl", "sendSingle": true}}]},
              "c": {"sql": "SELECT * FROM pulse", "actions": [{"log": {}}]}}}
            """.formatted(port));
    }

    private void killAndStop(KilledRuns runs) throws Exception {
        while (runs.kills() < KilledRuns.wanted()) {
            // Every third run is left to recover and replay, with nothing new.
            List<Future<?>> senders = List.of();
            if (runs.kills() % 3 == 2) {
                runs.start();
            } else {
                senders = startAndSend(runs);
            }
            assertThat(runs.killAtRandom()).as(runs::log).isTrue();
            awaitAll(senders);
        }
        finish(runs);
    }

    private void stopUnderLoad(KilledRuns runs) throws Exception {
        List<Future<?>> senders = startAndSend(runs);
        runs.stop();
        awaitAll(senders);
    }

    private void finish(KilledRuns runs) throws Exception {
        startAndAwaitPulse(runs);
        runs.await(() -> new HashSet<>(written()).containsAll(acknowledged));
        runs.stop();
    }

    /** The first pulse shows that the port is open. */
    private void startAndAwaitPulse(KilledRuns runs) throws Exception {
        int logged = Files.exists(folder.resolve("log")) ? runs.log().length() : 0;
        runs.start();
        runs.await(() -> runs.log().indexOf("{\"pulse\":1}", logged) >= 0);
    }

    /** Returns once the run has answered some, and the senders go on until it is gone. */
    private List<Future<?>> startAndSend(KilledRuns runs) throws Exception {
        startAndAwaitPulse(runs);
        int target = acknowledged.size() + ANSWERS_IN_A_RUN;
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        List<Future<?>> senders = new ArrayList<>();
        while (senders.size() < SENDERS) {
            FutureTask<?> sender = new FutureTask<>(() -> sendUntilUnanswered(client));
            new Thread(sender, "sender").start();
            senders.add(sender);
        }
        runs.await(() -> acknowledged.size() >= target);
        return senders;
    }

    private boolean sendUntilUnanswered(HttpClient client) throws InterruptedException {
        for (long number = numbers.incrementAndGet(); ; ) {
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/in"))
                    .POST(HttpRequest.BodyPublishers.ofString("{\"n\":" + number + "}"))
                    .build();
            try {
                int status = client.send(request, HttpResponse.BodyHandlers.discarding())
                        .statusCode();
                assertThat(status).isIn(200, 429, 503);
                if (status == 200) {
                    acknowledged.add(number);
                    number = numbers.incrementAndGet();
                } else if (status == 503) {
                    return false;
                }
            } catch (IOException gone) {
                return unanswered.add(number);
            }
        }
    }

    private ListAssert<Long> assertAllAcknowledged(KilledRuns runs) {
        List<Long> written = written();
        Set<Long> answered = new HashSet<>(written);
        answered.removeAll(unanswered);
        assertThat(answered).as(runs::log).isEqualTo(acknowledged);
        System.out.printf(
                "%d kills: %d acknowledged, %d unanswered, %d written, %d distinct%n",
                runs.kills(),
                acknowledged.size(),
                unanswered.size(),
                written.size(),
                Set.copyOf(written).size());
        return assertThat(written).as(runs::log);
    }

    private List<Long> written() {
        return KilledRuns.numbersIn(folder.resolve("out.jsonl"), "n");
    }

    private static void awaitAll(List<Future<?>> senders) throws Exception {
        for (Future<?> sender : senders) {
            sender.get();
        }
    }

    private static long bytesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
