package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a job that joins files into files, and compares all that it leaves with an undisturbed run's. */
class KillFileIT {
    private static final int RECORDS = 300_000;
    private static final String[] COMMAND = {
        "run", "../job.sql", "--output", "pairs.csv", "--rejects", "rejects.jsonl", "--tally", "tally.json"
    };

    @TempDir
    Path folder;

    @Test
    void aKilledJobEndsWithTheSameBytesAndCounts() throws Exception {
        writeReadings("left.jsonl", 1);
        writeReadings("right.jsonl", 2);
        Files.writeString(folder.resolve("job.sql"), """
                CREATE STREAM l () WITH (DATASOURCE="left.jsonl", TIMESTAMP="ts", WATERMARK="1s");
                CREATE STREAM r () WITH (DATASOURCE="right.jsonl", TIMESTAMP="ts", WATERMARK="1s");
                SELECT l.device, l.n AS a, r.n AS b FROM l LEFT JOIN r
                  ON l.device = r.device AND r.ts - l.ts BETWEEN -200 AND 200;
                """);
        Path calm = Files.createDirectory(folder.resolve("calm"));
        Run undisturbed = Run.in(calm, COMMAND);
        assertThat(undisturbed.status()).as(undisturbed.errors()).isZero();
        assertThat(calm.resolve("rejects.jsonl")).content().contains("malformed", "unmatched");

        for (int left = KilledRuns.wanted(); left > 0; ) {
            Path rough = Files.createTempDirectory(folder, "rough");
            try (KilledRuns runs = new KilledRuns(rough, COMMAND)) {
                runs.killUpTo(left);
                runs.start();
                runs.awaitEnd();

                assertThat(runs.kills()).as(runs::log).isPositive();
                assertThat(runs.log()).contains("checkpoint");
                for (String file : List.of("pairs.csv", "rejects.jsonl", "tally.json")) {
                    assertThat(Files.mismatch(rough.resolve(file), calm.resolve(file)))
                            .as(() -> "where " + file + " differs, with " + runs.log())
                            .isEqualTo(-1);
                }
                left -= runs.kills();
            }
        }
    }

    private void writeReadings(String name, long seed) throws IOException {
        Random random = new Random(seed);
        try (BufferedWriter out = Files.newBufferedWriter(folder.resolve(name))) {
            for (int n = 0; n < RECORDS; n++) {
                long time = 1_700_000_000_000L + 10L * n + random.nextInt(500);
                out.write(
                        random.nextInt(5000) == 0
                                ? "{torn\n"
                                : "{\"device\":%d,\"n\":%d,\"ts\":%d}\n".formatted(random.nextInt(20), n, time));
            }
        }
    }
}
