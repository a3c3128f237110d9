package dev.braid.internal.flink.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts whose rows, rejects and tally must not depend on the engine. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SameAsEmbeddedIT {
    private static final String SOURCES = """
            CREATE STREAM a () WITH (DATASOURCE="a.jsonl", TIMESTAMP="ts", WATERMARK="5ms");
            CREATE STREAM b () WITH (DATASOURCE="b.jsonl", TIMESTAMP="ts");
            CREATE TABLE names () WITH (DATASOURCE="names.csv");
            """;

    @TempDir
    static Path folder;

    /** Some records are late, broken, keyless, or have text where a number should be. */
    @BeforeAll
    static void writeInputs() throws IOException {
        Random random = new Random(7);
        for (String name : List.of("a", "b")) {
            List<String> lines = new ArrayList<>();
            for (int number = 0; number < 4000; number++) {
                long time = 1_700_000_000_000L + number - random.nextInt(random.nextInt(50) == 0 ? 40 : 4);
                String key = random.nextInt(40) == 0 ? "null" : "\"k" + random.nextInt(30) + "\"";
                String value = random.nextInt(900) == 0 ? "\"many\"" : String.valueOf(random.nextInt(100));
                lines.add(
                        random.nextInt(500) == 0
                                ? "{broken"
                                : "{\"id\":%d,\"k\":%s,\"v\":%s,\"ts\":%d}".formatted(number, key, value, time));
            }
            Files.write(folder.resolve(name + ".jsonl"), lines);
        }
        Files.write(
                folder.resolve("names.csv"),
                Stream.concat(Stream.of("k,name"), IntStream.range(10, 50).mapToObj(key -> "k" + key + ",n" + key % 7))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, v + 1 AS w, nope FROM a WHERE v > 10",
                "SELECT a.id, b.id AS other FROM a FULL JOIN b ON a.k = b.k AND a.ts - b.ts BETWEEN -20 AND 20",
                "SELECT a.id, b.id AS other, name FROM a ASOF LEFT JOIN b ON a.k = b.k AND a.ts >= b.ts JOIN names ON a.k = names.k",
                "SELECT id, name FROM a FULL JOIN names ON a.k = names.k",
                "SELECT k, count(*) AS n, sum(v) AS total FROM a GROUP BY HoppingWindow(ms, 300, 100), k",
                "SELECT count(*) AS n FROM b GROUP BY SessionWindow(ms, 500, 2)",
                "SELECT id FROM DEDUPLICATE(a KEY (k) WITHIN 50ms)",
                "SELECT id, lag(v) OVER (PARTITION BY k) AS before FROM b",
                "SELECT * FROM RECONCILE(a KEY (id), b KEY (id) COMPARE (v))",
                "SELECT id, name FROM a JOIN names ON a.k = names.k LIMIT 50",
                "SELECT DISTINCT name FROM a JOIN names ON a.k = names.k",
                "SELECT id FROM a UNION ALL SELECT id FROM b",
                "SELECT reason, count(*) AS n FROM REJECTS(a) GROUP BY reason",
            })
    void givesTheSameRowsRejectsAndTally(String query) throws Exception {
        ScriptRun.Result expected = new ScriptRun(SOURCES + query, folder).embedded();

        assertThat(expected.rows()).isNotEmpty();
        assertThat(new ScriptRun(SOURCES + query, folder).onFlink(3)).isEqualTo(expected);
    }

    @Test
    void takesExpressionsThatAreAboutAsDeepAsTheLimit() throws Exception {
        givesTheSameRowsRejectsAndTally("SELECT k, sum(id" + " + id".repeat(245) + ") AS total, max("
                + "abs(".repeat(245) + "id" + ")".repeat(245) + ") AS most FROM b GROUP BY k");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, ts FROM a UNION ALL SELECT id, ts FROM b ORDER BY ts",
                "SELECT k, count(*) AS n FROM b GROUP BY k ORDER BY n DESC, k",
                "SELECT k, count(*) AS n FROM b GROUP BY TumblingWindow(ms, 500), k ORDER BY n DESC LIMIT 3",
            })
    void keepsTheOrderThatAQueryAsksFor(String query) throws Exception {
        ScriptRun embedded = new ScriptRun(SOURCES + query, folder);
        ScriptRun onFlink = new ScriptRun(SOURCES + query, folder);

        assertThat(onFlink.onFlink(3)).isEqualTo(embedded.embedded());
        assertThat(onFlink.printed()).isNotEmpty().isEqualTo(embedded.printed());
    }
}
