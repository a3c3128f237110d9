package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainCommandTest {
    private static final String STREAMS = """
            CREATE STREAM a () WITH (DATASOURCE="events.jsonl", TIMESTAMP="ts", WATERMARK="2s");
            CREATE STREAM b () WITH (DATASOURCE="events.jsonl", TIMESTAMP="ts");
            CREATE TABLE t () WITH (DATASOURCE="events.jsonl");
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a LEFT JOIN b ON a.k = b.k AND b.ts BETWEEN a.ts - 5s AND a.ts | b is at or after a - 5s, and at or before a
            a LEFT JOIN b ON a.k = b.k AND b.ts BETWEEN a.ts - 5s AND a.ts | each row of b for 5s of event time
            a JOIN b ON a.k = b.k WITHIN 1s ONE TO ONE                     | inner one-to-one join of a and b
            a ASOF JOIN b ON a.k = b.k AND a.ts > b.ts                     | b is before a
            a ASOF JOIN b ON a.k = b.k AND a.ts > b.ts                     | the newest row of b for each key
            a NEAREST JOIN b WITHIN 10ms                                   | each row of b for 20ms of event time
            a JOIN b ON a.k = b.k GROUP BY HoppingWindow(ss, 10, 5)        | windows of 10s, one every 5s
            a JOIN t ON a.k = t.k                                          | all of t, which is read first
            a JOIN b ON a.k = b.k                                          | every row until the inputs end
            a                                                              | more than 2s behind an earlier one is late
            DEDUPLICATE(a KEY (k) WITHIN 2h)                               | each key for 2h of event time
            RECONCILE(a KEY (k), b KEY (k) COMPARE (v TOLERANCE 0.01))     | v, to within 0.01
            a ORDER BY v DESC LIMIT 3                                      | the first 3 rows until the input ends
            """)
    void saysWhatEachStepKeepsAndForHowLong(String from, String words) throws IOException {
        Files.writeString(folder.resolve("events.jsonl"), "{\"k\":1,\"v\":2,\"ts\":1700000000000}\n");

        Run run = Run.in(folder, "explain", "-e", STREAMS + "SELECT * FROM " + from);

        assertThat(run.output()).as(run.errors()).contains(words);
    }

    @Test
    void writesNothing() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "n\n1\n");

        Run run = Run.in(
                folder, "explain", "-e", "CREATE SINK s WITH (PATH='out.csv'); INSERT INTO s SELECT * FROM 'in.csv'");

        assertThat(run.output()).contains("file 'out.csv'");
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }
}
