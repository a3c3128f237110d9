package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveInputTest {
    private static final String STREAMS = """
            CREATE STREAM arriving () WITH (DATASOURCE="-");
            CREATE STREAM timed () WITH (DATASOURCE="timed.jsonl", TIMESTAMP="ts", IDLE="30s", FOLLOW="true");
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeInput() throws IOException {
        Files.writeString(folder.resolve("timed.jsonl"), "{\"k\":1,\"ts\":1700000000000}\n");
    }

    @Test
    void aStreamWithoutTimestampIsWindowedAndDeduplicatedByArrival() {
        String query = "SELECT k FROM DEDUPLICATE(arriving KEY (k) WITHIN 1h) GROUP BY TumblingWindow(dd, 1)";

        Run run = Run.withInput(folder, "{\"k\":1}\n{\"k\":1}\n{\"k\":2}\n", "run", "-e", STREAMS + query);

        assertThat(run.rows()).as(run.errors()).containsExactly("{\"k\":1}", "{\"k\":2}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM arriving JOIN timed USING (k) WITHIN 1s",
                "SELECT * FROM timed NEAREST JOIN arriving WITHIN 1s",
                "SELECT * FROM timed JOIN arriving USING (k) GROUP BY TumblingWindow(ss, 1)",
                "SELECT * FROM RECONCILE(arriving KEY (k), timed KEY (k) WITHIN 1s)",
                "SELECT * FROM timed UNION ALL SELECT * FROM arriving ORDER BY ts",
                "SELECT count(*) FROM (SELECT k FROM timed UNION ALL SELECT k FROM arriving) GROUP BY TumblingWindow(ss, 1)"
            })
    void eventTimesAreNeverComparedWithArrivalTimes(String query) {
        Run run = Run.in(folder, "explain", "-e", STREAMS + query);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains("NEEDS_EVENT_TIME", "TIMESTAMP");
    }

    @Test
    void explainSaysHowEachSourcesTimeMoves() {
        Run run = Run.in(folder, "explain", "-e", STREAMS + "SELECT k FROM timed UNION ALL SELECT k FROM arriving");

        assertThat(run.output()).as(run.errors()).contains("after 30s of silence", "when each record arrives");
    }

    @Test
    void idleNeedsAnEventTime() {
        Run run = Run.in(folder, "run", "-e", "SELECT * FROM '-' WITH (IDLE='5s')");

        assertThat(run.errors()).contains("IDLE means nothing without an event time");
    }
}
