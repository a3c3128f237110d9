package dev.braid.internal.flink.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.tally.TallyJson;
import dev.braid.internal.flink.submit.StateStore;
import dev.braid.internal.runtime.remote.ClusterSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every later build to the state folder that each release left when it stopped the job below on Flink. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReleasedSavepointIT {
    private static final Path RELEASES = Path.of("src/test/resources/released");
    private static final int RECORDS = 12;
    private static final String SCRIPT = """
            CREATE STREAM a () WITH (DATASOURCE="a.jsonl", FOLLOW="true", TIMESTAMP="ts", WATERMARK="2s");
            CREATE STREAM b () WITH (DATASOURCE="b.jsonl", FOLLOW="true", TIMESTAMP="ts", WATERMARK="2s");
            CREATE SINK rows_out WITH (PATH="%s");
            INSERT INTO rows_out SELECT a.n AS within_a, b.n AS within_b FROM a FULL JOIN b ON a.k = b.k WITHIN 3s;
            INSERT INTO rows_out SELECT a.n AS asof_a, b.n AS asof_b FROM a ASOF JOIN b ON a.k = b.k AND a.ts >= b.ts;
            INSERT INTO rows_out SELECT k, sum(n) AS total FROM a GROUP BY HoppingWindow(ss, 10, 5), k;
            INSERT INTO rows_out SELECT n, lag(n) OVER (PARTITION BY k) AS earlier FROM b;
            """;

    @TempDir
    Path folder;

    /** Does nothing, unless {@code -Dbraid.record=VERSION} is given. */
    @BeforeAll
    static void recordIfAsked(@TempDir Path scratch) throws Exception {
        String version = System.getProperty("braid.record");
        if (version != null) {
            appendRecords(scratch, 0, RECORDS / 2);
            try (LiveScript job = onFlink(scratch)) {
                job.awaitRead(RECORDS);
                job.suspend();
            }
            blankOutPathOf(scratch);
            DurableFiles.remove(RELEASES.resolve(version));
            copy(scratch, RELEASES.resolve(version));
        }
    }

    static List<Path> releases() throws IOException {
        return DurableFiles.list(RELEASES);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void goesOnWithTheRowsAndTallyOfAnUndisturbedRun(Path release) throws Exception {
        copy(release, folder);
        // Without a savepoint to go on from, the job would begin afresh and give the same rows.
        assertThat(snapshotsIn(folder)).isNotEmpty();
        appendRecords(folder, RECORDS / 2, RECORDS);

        try (LiveScript job = onFlink(folder);
                LiveScript embedded = new LiveScript(SCRIPT.formatted("expected.jsonl"), folder)) {
            job.awaitRead(2 * RECORDS);
            Tally tally = job.drain();
            Tally expected = embedded.embedded(2 * RECORDS);

            assertThat(expected.steps()).allMatch(step -> step.out() > 0);
            assertThat(Files.readAllLines(folder.resolve("out.jsonl")))
                    .containsExactlyInAnyOrderElementsOf(Files.readAllLines(folder.resolve("expected.jsonl")));
            assertThat(TallyJson.of(tally)).isEqualTo(TallyJson.of(expected));
        }
    }

    private static LiveScript onFlink(Path folder) {
        String state = folder.resolve("state").toString();
        return new LiveScript(SCRIPT.formatted("out.jsonl"), folder)
                .submit(new ClusterSettings(null, 1, state, Duration.ofSeconds(1), Map.of()));
    }

    private static void appendRecords(Path folder, int from, int to) throws IOException {
        appendRecords(folder.resolve("a.jsonl"), from, to, 3);
        appendRecords(folder.resolve("b.jsonl"), from, to, 2);
    }

    private static void appendRecords(Path file, int from, int to, int keys) throws IOException {
        Files.write(
                file,
                IntStream.range(from, to)
                        .mapToObj(n ->
                                "{\"n\":%d,\"k\":%d,\"ts\":%d}".formatted(n, n % keys, 1_700_000_000_000L + 1000L * n))
                        .toList(),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    /** Flink labels the parts of a savepoint with the paths that they would have had, and never opens those. */
    private static void blankOutPathOf(Path folder) throws IOException {
        String path = folder.toString();
        for (StateStore.Snapshot snapshot : snapshotsIn(folder)) {
            Path metadata = Path.of(snapshot.path().getPath(), "_metadata");
            String bytes = Files.readString(metadata, ISO_8859_1);
            Files.writeString(metadata, bytes.replace(path, "/" + "x".repeat(path.length() - 1)), ISO_8859_1);
        }
    }

    private static List<StateStore.Snapshot> snapshotsIn(Path folder) {
        return StateStore.at(folder.resolve("state").toString(), new Configuration())
                .snapshots();
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Path target = to.resolve(from.relativize(file));
                Files.createDirectories(target.getParent());
                Files.copy(file, target);
            }
        }
    }
}
