package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Joins under the windows that records open and close, and what acts on records before a join. */
class WindowJoinsTest {
    /** Of {@link Readings}, a has the ids 1, 3 and 5 at 10, 20 and 45, and b has 2, 4 and 6 at 12, 20 and 50. */
    private static final String STREAMS = """
            CREATE VIEW a AS SELECT * FROM timed WHERE k = 'a';
            CREATE VIEW b AS SELECT id, ts, k, v, id * 10 AS w FROM timed WHERE k = 'b';
            """;

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            SELECT a.id, b.id, window_end() FROM a CROSS JOIN b GROUP BY SlidingWindow(ms, 8) | 1,2,12 3,2,20 3,4,20 3,2,20 3,4,20 5,6,50
            SELECT a.id, b.id FROM a CROSS JOIN b GROUP BY SlidingWindow(ms, 8) OVER (WHEN b.id > 2) | 3,2 3,4 5,6
            SELECT a.id, b.id FROM a LEFT JOIN b ON a.ts = b.ts GROUP BY SessionWindow(ms, 100, 8) | 1,- 3,4 5,-
            SELECT a.id, b.id FROM a RIGHT JOIN b ON a.ts = b.ts GROUP BY SessionWindow(ms, 100, 8) | -,2 3,4 -,6
            SELECT a.id, b.id FROM a LEFT JOIN b ON b.ts - a.ts BETWEEN 2 AND 5 GROUP BY CountWindow(6) | 1,2 3,- 5,6
            SELECT a.id, b.id, iso.id FROM a RIGHT JOIN b ON a.ts > b.ts JOIN iso ON iso.ts < b.ts + 28ms GROUP BY CountWindow(7) | 5,4,7 -,6,7
            SELECT a.id, b.id FROM a FULL JOIN b USING (ts) GROUP BY CountWindow(4) | 1,- 3,4 -,2
            SELECT collect(a.id), event_time() FROM a CROSS JOIN b GROUP BY StateWindow(id = 2, b.w = 40) | [3,3],20
            SELECT a.id, b.id FROM a CROSS JOIN b GROUP BY StateWindow(true, b.id > 0) OVER (PARTITION BY ts > 15) | 1,2 3,4 5,6
            SELECT a.id, b.id FROM a CROSS JOIN b GROUP BY CountWindow(4) ORDER BY b.id DESC LIMIT 3 | 1,4 3,4 1,2
            SELECT a.id, b.id FROM a CROSS JOIN b GROUP BY CountWindow(2) FILTER (WHERE id > 1) | 3,2 5,4
            SELECT a.id, b.id FROM a CROSS JOIN b GROUP BY CountWindow(2) FILTER (WHERE a.id > 1) | 3,2 5,4
            SELECT a.id, b.id FROM a CROSS JOIN b GROUP BY TumblingWindow(ms, 25) FILTER (WHERE b.w > 20) | 1,4 3,4
            SELECT a.id, b.id, iso.id FROM a CROSS JOIN b FULL JOIN iso ON a.id = 5 GROUP BY SessionWindow(ms, 100, 5) | 1,2,- 3,4,- 5,6,7
            SELECT a.id, room, b.id FROM a JOIN rooms USING (k) JOIN b ON a.ts = b.ts GROUP BY CountWindow(6) | 3,hall,4
            SELECT a.id, room, b.id, window_end() FROM a JOIN b ON a.ts = b.ts JOIN rooms ON rooms.k = a.k GROUP BY CountWindow(6) | 3,hall,4,50
            SELECT id, room FROM timed RIGHT JOIN rooms USING (k) GROUP BY CountWindow(1) FILTER (WHERE id < 3) | 1,hall -,hall
            SELECT id, room FROM rooms JOIN timed USING (k) GROUP BY CountWindow(3) | 1,hall 3,hall 5,hall
            SELECT a.id, b.id, iso.id FROM a JOIN b ON true WITHIN 5ms CROSS JOIN iso GROUP BY SessionWindow(ms, 100, 5) | 5,6,7
            SELECT * FROM iso AS x FULL JOIN iso AS y ON false FULL JOIN iso AS z ON false GROUP BY CountWindow(3) LIMIT 1 | 7,1970-01-01T00:00:00.047Z
            SELECT id, lag(id), room FROM timed JOIN rooms USING (k) | 1,-,hall 3,2,hall 5,4,hall
            SELECT lag(a.id), lag(b.id, 1, 0, false) FROM a JOIN b ON true WITHIN 5ms | -,0 1,2 3,4
            SELECT lag(id), latest(w) FROM a JOIN b ON true WITHIN 5ms | -,- 2,20 4,40
            SELECT acc_count(a.id), acc_sum(lag(b.id)) FROM a FULL JOIN b USING (ts) GROUP BY CountWindow(4) | 1,- 2,2 -,-
            SELECT a.id, b.id FROM a CROSS JOIN b GROUP BY SlidingWindow(ms, 8) OVER (WHEN b.v - latest(a.v) > 5) | 5,6
            SELECT a.id, b.id FROM a CROSS JOIN b GROUP BY TumblingWindow(ms, 25) FILTER (WHERE had_changed(true, b.v)) | 1,2 3,2
            SELECT lag(x.id), lag(y.v) FROM listed AS x JOIN listed AS y USING (id) WHERE x.id = 4 | 2,5
            """)
    void gives(String query, String rows) throws IOException {
        assertThat(Readings.rows(folder, STREAMS + query)).isEqualTo(rows);
    }

    @Test
    void aRecordCountsOnceHoweverManyWindowsItIsIn() throws IOException {
        Path rejects = folder.resolve("rejects.jsonl");
        Run run = Readings.run(
                folder,
                "run",
                STREAMS + "SELECT 1 FROM a JOIN b USING (ts) GROUP BY SlidingWindow(ms, 30)",
                "--rejects",
                rejects.toString());

        assertThat(run.errors())
                .contains(
                        "join_1 (window join): 4 out",
                        "a: 3 in = 1 matched + 2 unmatched",
                        "b: 3 in = 1 matched + 2 unmatched");
        assertThat(Files.readAllLines(rejects))
                .hasSize(4)
                .anyMatch(line -> line.contains("\"input\":\"b\"") && line.contains("\"w\":60"));
    }

    @Test
    void explainNamesTheWindowAndEachJoin() throws IOException {
        Run run = Readings.run(
                folder,
                "explain",
                STREAMS
                        + "SELECT 1 FROM a LEFT JOIN rooms ON a.k = rooms.k JOIN b ON a.v < b.v GROUP BY CountWindow(5)");

        assertThat(run.output())
                .containsSubsequence(
                        "join_1: window join",
                        "left, with rooms",
                        "a.k = rooms.k",
                        "inner, with b",
                        "a.v < b.v",
                        "all of rooms, which is read first");
    }
}
