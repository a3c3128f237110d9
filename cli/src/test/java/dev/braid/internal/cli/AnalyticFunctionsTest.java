package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The analytic functions, from a script to its rows. The records are those of {@link Readings}. */
class AnalyticFunctionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            SELECT lag(v) FROM timed | - 1 5 5 5 2
            SELECT lag(v, 2, 0) FROM timed | 0 0 1 1 5 5
            SELECT lag(v, 1, 0, false) FROM timed | 0 1 5 - 5 2
            SELECT lag(id) OVER (PARTITION BY k) FROM timed | - - 1 2 3 4
            SELECT lag(id) OVER (WHEN v = 5), lag(id) OVER (PARTITION BY k) FROM timed | -,- -,- 2,1 2,2 4,3 4,4
            SELECT latest(v, 0) OVER (WHEN k = 'b') FROM timed | 0 5 5 5 5 9
            SELECT latest(v) AS v, lag(v) FROM timed WHERE v > 1 | 5,1 5,5 5,5 2,5 9,2
            SELECT id FROM timed WHERE had_changed(true, v) | 1 2 5 6
            SELECT id FROM timed WHERE had_changed(false, v) | 1 2 3 4 5 6
            SELECT had_changed(true, *) FROM (SELECT ts FROM timed) | true true true false true true
            SELECT changed_col(true, v) FROM timed | 1 5 - - 2 9
            SELECT acc_sum(v), acc_count(*), acc_max(v) FROM timed WHERE id > 4 | 13,5,5 22,6,9
            SELECT acc_avg(v), acc_min(v) FROM timed WHERE id = 5 | 3.25,1
            SELECT acc_count(id, v = 5, v = 2) FROM timed | 0 1 2 3 4 0
            SELECT lag(v) / 2 FROM sized WHERE ts = 50 | 1
            SELECT latest(v, 0) / 2 FROM sized WHERE ts = 50 | 4
            SELECT latest(v, 0) / 2 FROM timed WHERE ts = 50 | 4.5
            SELECT id FROM timed WHERE ts - lag(ts) > 5ms | 3 5
            SELECT id FROM (SELECT * FROM timed UNION ALL SELECT * FROM iso) WHERE ts - lag(ts) < 4ms | 2 4 7 6
            SELECT sum(v - lag(v)) FROM timed GROUP BY TumblingWindow(ms, 25) | 4 -3 7
            SELECT lag(id) FROM listed | - 3 1 2 4 5
            SELECT lag(id) FROM (SELECT id FROM listed WHERE id > 4 UNION ALL SELECT id FROM listed WHERE id < 4) | - 5 6 3 1
            SELECT p FROM (SELECT *, lag(id) AS p FROM timed) AS t JOIN rooms USING (k) | - 2 4
            """)
    void gives(String query, String rows) throws IOException {
        assertThat(Readings.rows(folder, query)).isEqualTo(rows);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            SELECT lag(rooms.room) FROM timed JOIN rooms USING (k) | before they are joined to the table 'rooms'
            SELECT id FROM timed JOIN rooms USING (k) ORDER BY lag(v) | Select it under a name
            SELECT id FROM timed t JOIN rooms r ON lag(t.k) = r.k | lag(t.k) cannot be used in ON
            SELECT lag(sum(v)) FROM timed | cannot be used in an analytic function
            SELECT lag(v, 0) FROM timed | 0 cannot be how far lag looks back
            SELECT had_changed(v, k) FROM timed | Write true or false
            SELECT acc_sum(v, true) FROM timed | Write acc_sum(value[, start, reset])
            SELECT sum(v) OVER (PARTITION BY k) FROM timed | Use acc_sum for a running result
            SELECT sum(v) FILTER (WHERE v > 1) FROM timed | Only a window can take FILTER
            SELECT lag(v) FILTER (WHERE v > 1) FROM timed | add OVER (WHEN condition)
            SELECT lag(v) OVER (PARTITION BY "k") FROM timed | is a constant
            SELECT lates(v) OVER () FROM timed | Did you mean 'latest'?
            """)
    void refuses(String query, String words) throws IOException {
        Run run = Readings.run(folder, "run", query);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains(words);
    }
}
