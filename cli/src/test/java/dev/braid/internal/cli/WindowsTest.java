package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The windows that records open and close, from a script to its rows. The records are those of {@link Readings}. */
class WindowsTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            SELECT collect(id), window_start(), window_end() FROM timed GROUP BY SlidingWindow(ms, 8) | [1],2,10 [1,2],4,12 [2,3,4],12,20 [2,3,4],12,20 [5],37,45 [5,6],42,50
            SELECT collect(id), window_end() FROM timed GROUP BY SlidingWindow(ms, 1, 8) OVER (WHEN v = 5) | [2],20 [3,4],28
            SELECT id FROM timed GROUP BY SlidingWindow(ms, 8) ORDER BY id DESC LIMIT 1 | 1 2 4 4 5 6
            SELECT DISTINCT k FROM timed GROUP BY SlidingWindow(ms, 8) OVER (WHEN ts = 20) | b a b a
            SELECT k, count(*) AS n FROM timed GROUP BY SlidingWindow(ms, 10), k HAVING n > 1 | a,2 b,2 a,2 b,2
            SELECT collect(id), window_start(), window_end() FROM timed GROUP BY SessionWindow(ms, 100, 8) | [1,2,3,4],10,28 [5,6],45,58
            SELECT collect(id), window_start(), window_end() FROM timed GROUP BY SessionWindow(ms, 20, 25) | [1,2,3,4],10,40 [5,6],40,75
            SELECT collect(id), window_start(), event_time() FROM timed GROUP BY CountWindow(3, 2) | [2,3,4],12,20 [4,5,6],20,50
            SELECT id, event_time(), meta(source) FROM timed WHERE id < 3 GROUP BY CountWindow(4) | 1,10,timed 2,12,timed
            SELECT collect(id) FROM timed WHERE k = 'a' GROUP BY CountWindow(2) | [1] [3] [5]
            SELECT collect(id) FROM timed GROUP BY CountWindow(2) FILTER (WHERE k = 'a') | [1,3]
            SELECT count(*) FROM timed GROUP BY TumblingWindow(ms, 25) FILTER (WHERE k = 'a') | 2 1
            SELECT collect(id) FROM listed GROUP BY CountWindow(2) | [3,1] [2,4] [5,6]
            SELECT k, count(*) AS n FROM listed GROUP BY CountWindow(3), k ORDER BY n LIMIT 1 | b,1 a,1
            SELECT lag(id) FROM (SELECT id FROM listed GROUP BY CountWindow(3) ORDER BY id LIMIT 2) | - 1 2 4
            SELECT collect(id), window_end() FROM timed GROUP BY StateWindow(v = 5, v = 5) | [2,3,4],20
            SELECT collect(id), window_end() FROM timed GROUP BY StateWindow(v = 5) | [2,3],20 [4,5,6],50
            SELECT collect(id) FROM timed GROUP BY StateWindow(had_changed(true, ts > 15)) | [1,2] [3,4,5,6]
            SELECT collect(id) FROM timed GROUP BY StateWindow(id < 3, ts = 20) OVER (PARTITION BY k) | [1,3] [2,4]
            SELECT collect(id) FROM listed GROUP BY StateWindow(true, false) OVER (PARTITION BY k) | [3,1,5] [2,4,6]
            SELECT room, collect(id), window_end() FROM timed JOIN rooms USING (k) GROUP BY CountWindow(3) | hall,[1,3],20 hall,[5],50
            SELECT collect(b.id) FROM timed a JOIN iso b ON true WITHIN 5ms GROUP BY CountWindow(2) | [7,7]
            SELECT sum(n) FROM (SELECT count(*) AS n FROM timed GROUP BY CountWindow(3)) GROUP BY TumblingWindow(ms, 50) | 3 3
            SELECT count(*) FROM timed GROUP BY SessionWindow(dd, 106000, 106000) | 6
            """)
    void gives(String query, String rows) throws IOException {
        assertThat(Readings.rows(folder, query)).isEqualTo(rows);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            SELECT 1 FROM timed JOIN listed USING (k) GROUP BY CountWindow(2) | A count window over a join needs an event time
            SELECT 1 FROM timed JOIN sized ON true JOIN iso ON true WITHIN 1s GROUP BY CountWindow(2) | Put this join first
            SELECT 1 FROM timed JOIN rooms USING (k) GROUP BY CountWindow(2) FILTER (WHERE rooms.k = 'a') | before they are joined to the table 'rooms'
            SELECT 1 FROM timed RIGHT JOIN rooms USING (k) GROUP BY StateWindow(true) OVER (PARTITION BY k) | only by an INNER or LEFT join
            SELECT 1 FROM listed GROUP BY SessionWindow(ss, 9, 1) | A session window needs an event time
            SELECT window_end() FROM listed GROUP BY CountWindow(2) | window_end() needs an event time
            SELECT 1 FROM timed GROUP BY CountWindow(2, 3) | at most the size
            SELECT 1 FROM timed GROUP BY SessionWindow(ss, 9) | Write one like SessionWindow(mi, 60, 5)
            SELECT 1 FROM timed GROUP BY SlidingWindow(ss, 1, -1) | -1 cannot be a window's delay
            SELECT 1 FROM timed GROUP BY CountWindow(2) OVER (WHEN v > 1) | Only a sliding window
            SELECT 1 FROM timed GROUP BY CountWindow(2) OVER (PARTITION BY k) | Only a state window
            SELECT 1 FROM timed GROUP BY StateWindow(sum(v) > 1) | cannot be used in a window
            """)
    void refuses(String query, String words) throws IOException {
        Run run = Readings.run(folder, "run", query);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains(words);
    }

    @Test
    void theRecordsOfAPartialCountWindowArePendingAndNoFault() throws IOException {
        Run run = Readings.run(folder, "run", "SELECT count(*) FROM timed GROUP BY CountWindow(4)", "--strict");

        assertThat(run.status()).isZero();
        assertThat(run.errors()).contains("timed: 6 in = 4 passed + 2 pending");
    }

    @Test
    void aLiveInputIsCountedInTheOrderOfArrival() {
        Run run = Run.withInput(
                folder,
                "{\"v\":1}\n{\"v\":3}\n{\"v\":7}\n",
                "run",
                "-e",
                "SELECT sum(v - lag(v)) AS rise FROM '-' WITH (FORMAT='json') GROUP BY CountWindow(2, 1)");

        assertThat(run.rows()).containsExactly("{\"rise\":2}", "{\"rise\":6}");
    }

    @Test
    void explainSaysHowWindowsAreMade() throws IOException {
        Run run = Readings.run(
                folder,
                "explain",
                "SELECT count(*) FROM timed GROUP BY SlidingWindow(ss, 5, 1) OVER (WHEN lag(v) > 1)");

        assertThat(run.output()).contains("one for each row where lag(v) > 1, from 5s before it until 1s after");
    }
}
