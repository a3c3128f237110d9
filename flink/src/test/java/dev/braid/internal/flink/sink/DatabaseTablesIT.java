package dev.braid.internal.flink.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.tally.TallyJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins on Flink with tables that are in PostgreSQL, through a recovery. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DatabaseTablesIT {
    private static final String SCRIPT = """
            CREATE STREAM a () WITH (DATASOURCE="a.jsonl", FOLLOW="%s");
            CREATE TABLE names () WITH (%s%s);
            CREATE SINK named WITH (PATH="named.csv");
            INSERT INTO named SELECT a.id, name FROM a LEFT JOIN names ON a.k = names.k;
            """;

    @TempDir
    Path folder;

    private TestDatabase database;
    private int fed;

    @BeforeEach
    void fillTheTable() throws Exception {
        database = new TestDatabase("""
                CREATE TABLE names (k int PRIMARY KEY, name text);
                INSERT INTO names SELECT k, 'old' || k FROM generate_series(0, 14) k
                """);
        feed(40);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", KIND=\"lookup\""})
    void givesTheSameRowsAndTally(String kind) throws Exception {
        Tally tally;
        try (SteeredRun run = newRun(true, kind).start(3)) {
            run.await(this::hasEveryRow);
            recover(run);
            feed(40);
            run.await(this::hasEveryRow);
            run.stop(true);
            tally = run.tally();
        }
        List<String> rows = rows();

        try (SteeredRun reference = newRun(false, kind)) {
            assertThat(TallyJson.of(tally)).isEqualTo(TallyJson.of(reference.embedded()));
            assertThat(rows).contains("74,old14", "75,").isEqualTo(rows());
        }
    }

    @Test
    void refreshedTableFollowsTheDatabase() throws Exception {
        try (SteeredRun run = newRun(true, ", REFRESH=\"10ms\"").start(3)) {
            run.await(this::hasEveryRow);
            assertThat(rows()).contains("0,old0", "34,old14", "35,");
            recover(run);

            feed(20_000);
            run.await(this::hasEveryRow);
            assertThat(rows().stream().filter(row -> idOf(row) % 20 < 15))
                    .as("rows that came during swaps")
                    .allMatch(row -> row.endsWith(",old" + idOf(row) % 20));

            database.execute("DELETE FROM names WHERE k = 0; UPDATE names SET name = 'new' || k");
            run.await(() -> {
                feed(20);
                run.await(this::hasEveryRow);
                return rows().stream().filter(row -> idOf(row) >= fed - 20).noneMatch(row -> row.contains("old"));
            });

            assertThat(rows().stream().filter(row -> idOf(row) >= fed - 20 && idOf(row) % 20 < 15))
                    .hasSize(15)
                    .allMatch(row -> row.endsWith(idOf(row) % 20 == 0 ? "," : ",new" + idOf(row) % 20));
            assertThat(rows().stream().map(DatabaseTablesIT::idOf)).doesNotHaveDuplicates();
        }
    }

    private SteeredRun newRun(boolean isLive, String more) throws Exception {
        return new SteeredRun(SCRIPT.formatted(isLive, database.propertiesOf("names"), more), folder);
    }

    private static void recover(SteeredRun run) throws Exception {
        run.checkpoint();
        Faults.arm("named", "flush");
        run.await(Faults::haveAllStruck);
    }

    private void feed(int records) throws Exception {
        List<String> lines = IntStream.range(fed, fed + records)
                .mapToObj(id -> "{\"id\":%d,\"k\":%d}".formatted(id, id % 20))
                .toList();
        Files.write(folder.resolve("a.jsonl"), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        fed += records;
    }

    private boolean hasEveryRow() throws Exception {
        Path file = folder.resolve("named.csv");
        String text = Files.exists(file) ? Files.readString(file) : "";
        return text.endsWith("\n") && text.lines().count() > fed;
    }

    private List<String> rows() throws Exception {
        return Files.readAllLines(folder.resolve("named.csv")).stream()
                .skip(1)
                .sorted()
                .toList();
    }

    private static int idOf(String row) {
        return Integer.parseInt(row.substring(0, row.indexOf(',')));
    }
}
