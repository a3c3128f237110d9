package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a job that writes a file to a table with no key, and compares what it leaves with an undisturbed run's. */
class KillPostgresqlIT {
    private static final int RECORDS = 60_000;
    private static final String[] COMMAND = {"run", "../job.sql", "--rejects", "rejects.jsonl", "--tally", "tally.json"
    };

    @TempDir
    Path folder;

    @Test
    void aKilledJobEndsWithTheSameRowsAndCounts() throws Exception {
        try (EmbeddedPostgres postgres = EmbeddedPostgres.builder()
                        .setServerConfig("listen_addresses", "127.0.0.1")
                        .start();
                Connection connection = postgres.getPostgresDatabase().getConnection();
                Statement database = connection.createStatement()) {
            writeJob(postgres.getPort());
            database.execute("CREATE TABLE readings (place bigserial, n int, celsius int CHECK (celsius < 100))");
            Path calm = Files.createDirectory(folder.resolve("calm"));
            Run undisturbed = Run.in(calm, COMMAND);
            assertThat(undisturbed.status()).as(undisturbed.errors()).isZero();
            assertThat(calm.resolve("rejects.jsonl")).content().contains("malformed", "the table refused it");
            List<String> expected = takeRows(database);

            for (int left = KilledRuns.wanted(); left > 0; ) {
                Path rough = Files.createTempDirectory(folder, "rough");
                try (KilledRuns runs = new KilledRuns(rough, COMMAND)) {
                    runs.killUpTo(left);
                    runs.start();
                    runs.awaitEnd();

                    assertThat(runs.kills()).as(runs::log).isPositive();
                    assertThat(takeRows(database)).as(runs::log).isNotEmpty().isEqualTo(expected);
                    assertThat(rough.resolve("tally.json"))
                            .as(runs::log)
                            .hasSameTextualContentAs(calm.resolve("tally.json"));
                    // The table refuses a row only after its checkpoint, so it comes later among the rejects.
                    assertThat(Files.readAllLines(rough.resolve("rejects.jsonl")))
                            .as(runs::log)
                            .containsExactlyInAnyOrderElementsOf(Files.readAllLines(calm.resolve("rejects.jsonl")));
                    left -= runs.kills();
                }
            }
        }
    }

    private void writeJob(int port) throws IOException {
        Files.writeString(folder.resolve("job.sql"), """
                CREATE SINK readings WITH (TYPE="jdbc", URL="postgres://postgres@127.0.0.1:%d/postgres", TABLE="readings");
                INSERT INTO readings SELECT n, celsius FROM 'readings.jsonl';
                """.formatted(port));
        try (BufferedWriter out = Files.newBufferedWriter(folder.resolve("readings.jsonl"))) {
            for (int n = 0; n < RECORDS; n++) {
                int celsius = n % 4001 == 17 ? 999 : n % 40;
                out.write(n % 5003 == 11 ? "{torn\n" : "{\"n\":%d,\"celsius\":%d}\n".formatted(n, celsius));
            }
        }
    }

    /** Empties the table, and gives its rows in the order in which they were written. */
    private static List<String> takeRows(Statement database) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet results = database.executeQuery("SELECT n || ' ' || celsius FROM readings ORDER BY place")) {
            while (results.next()) {
                rows.add(results.getString(1));
            }
        }
        database.execute("TRUNCATE readings");
        return rows;
    }
}
