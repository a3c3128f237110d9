package dev.braid.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a job that reads a topic in both versions of MQTT into files, and relays it, while messages keep coming. */
class KillMqttIT {
    private static final String JOB = """
        CREATE STREAM old () WITH (TYPE="mqtt", SERVER="tcp://127.0.0.1:%1$s", DATASOURCE="in/{line}");
        CREATE STREAM new () WITH (TYPE="mqtt", SERVER="tcp://127.0.0.1:%1$s", DATASOURCE="in/{line}", PROTOCOLVERSION="5");
        CREATE SINK of_old WITH (TYPE="file", PATH="old.jsonl");
        CREATE SINK of_new WITH (TYPE="file", PATH="new.jsonl");
        CREATE SINK relay WITH (TYPE="mqtt", SERVER="tcp://127.0.0.1:%1$s", TOPIC="out", QOS=1, BATCHSIZE=7, LINGERINTERVAL="50ms");
        INSERT INTO of_old SELECT n, meta(messageId) AS entry FROM old WHERE line = 'a';
        INSERT INTO of_new SELECT n, meta(messageId) AS entry FROM new WHERE line = 'a';
        INSERT INTO relay SELECT n FROM new;
        """;

    @TempDir
    Path folder;

    private final String port = String.valueOf(KilledRuns.freePort());
    private final List<Process> started = new ArrayList<>();
    private volatile boolean publishing = true;

    @AfterEach
    void stopPrograms() {
        publishing = false;
        Collections.reverse(started);
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void everyMessageComesOutAndOnlyTheBrokerRepeatsAny() throws Exception {
        Files.writeString(folder.resolve("job.sql"), JOB.formatted(port));
        Files.writeString(
                folder.resolve("broker.conf"),
                "listener %s 127.0.0.1\nallow_anonymous true\nmax_queued_messages 0\nset_tcp_nodelay true\n"
                        .formatted(port));
        start("broker.log", "mosquitto", "-v", "-c", "broker.conf");
        Serving.await(() -> brokerLines(" running") == 1);
        start("relayed.jsonl", "mosquitto_sub", "-h", "127.0.0.1", "-p", port, "-q", "1", "-t", "out");

        try (KilledRuns runs = new KilledRuns(folder, "run", "job.sql", "--limit", "journal-size=64k")) {
            runs.start();
            runs.await(() -> brokerLines("Sending SUBACK") == 3);
            Process publisher = start(
                    "publisher.log", "mosquitto_pub", "-h", "127.0.0.1", "-p", port, "-q", "1", "-t", "in/a", "-l");
            FutureTask<Long> published = new FutureTask<>(() -> publishTo(publisher));
            new Thread(published, "publisher").start();
            while (runs.kills() < KilledRuns.wanted()) {
                assertThat(runs.killAtRandom()).as(runs::log).isTrue();
                runs.start();
            }
            publishing = false;
            Set<Long> all = Set.copyOf(
                    LongStream.rangeClosed(1, published.get()).boxed().toList());
            runs.await(() ->
                    Stream.of("old", "new", "relayed").allMatch(file -> all.equals(Set.copyOf(numbers(file, "n")))));
            runs.stop();

            assertThat(runs.log()).doesNotContain("was lost");
            long repeats = 0;
            for (String file : List.of("old", "new")) {
                List<Long> entries = numbers(file, "entry");
                assertThat(entries)
                        .as(runs::log)
                        .isEqualTo(LongStream.rangeClosed(1, entries.size())
                                .boxed()
                                .toList());
                assertThat(numbers(file, "n").stream().distinct().toList())
                        .as(runs::log)
                        .isSorted()
                        .hasSameSizeAs(all);
                repeats += entries.size() - all.size();
            }
            long sentAgain = brokerLines("Sending PUBLISH to braid\\w+ \\(d1");
            assertThat(repeats).as(runs::log).isLessThanOrEqualTo(sentAgain);
            System.out.printf(
                    "%d kills: %d messages to each of two sources, %d sent again by the broker, %d of them written twice, %d relayed%n",
                    runs.kills(),
                    all.size(),
                    sentAgain,
                    repeats,
                    numbers("relayed", "n").size());
        }
    }

    /** Returns how many it published. */
    private long publishTo(Process publisher) throws IOException {
        long count = 0;
        try (Writer lines = publisher.outputWriter(UTF_8)) {
            // The last is published after the last kill, so only the last run can write it.
            for (boolean isLast = false; !isLast; ) {
                isLast = !publishing;
                lines.write("{\"n\":" + ++count + "}\n");
                lines.flush();
                LockSupport.parkNanos(2_000_000);
            }
        }
        return count;
    }

    private Process start(String output, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(Programs.find(program)));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(output).toFile())
                .start();
        started.add(process);
        return process;
    }

    private List<Long> numbers(String file, String field) {
        return KilledRuns.numbersIn(folder.resolve(file + ".jsonl"), field);
    }

    private long brokerLines(String pattern) {
        return Pattern.compile(pattern)
                .matcher(contentOf(folder.resolve("broker.log").toFile()))
                .results()
                .count();
    }
}
