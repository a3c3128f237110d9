package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows that the wall clock closes. The job starts at 1,000 seconds past the epoch. */
@Timeout(60)
class ArrivalWindowsTest {
    private static final String STREAM = "CREATE STREAM s () WITH (TYPE='hand');";
    private static final Duration SECOND = Duration.ofSeconds(1);

    private HandFedJob job;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        job = new HandFedJob(folder);
    }

    @AfterEach
    void end() {
        job.close();
    }

    @Test
    void anAggregateGivesARowForEveryWindowFromTheStart() throws Exception {
        job.start(
                STREAM + "SELECT count(*), sum(v), window_end() FROM s WHERE v > 1 GROUP BY TumblingWindow(ms, 1000)");
        job.pass(SECOND);
        assertThat(job.next()).isEqualTo("[0,null,1001000]");

        job.send("s", "v", 5L);
        job.pass(SECOND.multipliedBy(2));
        assertThat(List.of(job.next(), job.next())).containsExactly("[1,5,1002000]", "[0,null,1003000]");

        job.drain();
        assertThat(job.rest()).isEmpty();
    }

    @Test
    void aRuleGivesAResultWithNoRowsForAnEmptyWindow() throws Exception {
        job.startRule("SELECT v, 1 AS one FROM s GROUP BY TumblingWindow(ss, 1) ORDER BY v", STREAM);
        job.pass(SECOND);
        assertThat(job.next()).startsWith("[null,");

        job.send("s", "v", 5L);
        job.pass(SECOND);
        assertThat(job.next()).startsWith("[{'one':1,'v':5},");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM s GROUP BY TumblingWindow(ss, 1), v",
                "SELECT count(*) FROM s JOIN s AS t USING (v) GROUP BY TumblingWindow(ss, 1)",
                "SELECT v FROM s GROUP BY TumblingWindow(ss, 1)"
            })
    void aKeyAJoinOrAScriptsPlainRowsGiveNothingForAnEmptyWindow(String query) throws Exception {
        job.send("s", "v", 1L);
        job.start(STREAM + query);
        job.pass(SECOND.multipliedBy(5));
        assertThat(job.next()).isEqualTo("[1]");

        job.drain();
        assertThat(job.rest()).isEmpty();
    }

    @Test
    void anAggregateAfterAChainOfHoppingJoinsComesOutAsItsWindowEnds() throws Exception {
        job.send("s", "v", 1L);
        job.start(
                STREAM
                        + "SELECT count(*), window_end() FROM s JOIN s AS t USING (v) JOIN s AS u USING (v) GROUP BY HoppingWindow(ss, 5, 1)");
        job.pass(SECOND);

        assertThat(job.next()).isEqualTo("[1,1001000]");
    }

    @Test
    void eachRecordFiresItsSlidingWindowBeforeTheNextCame() throws Exception {
        job.send("s", "v", 1L);
        job.send("s", "v", 2L);
        job.start(STREAM + "SELECT sum(v) FROM s GROUP BY SlidingWindow(ss, 5)");
        job.pass(SECOND);

        assertThat(List.of(job.next(), job.next())).containsExactly("[1]", "[3]");
    }

    @Test
    void whatGoesByOrderAloneDoesNotWaitForTheClock() throws Exception {
        job.start(STREAM + "SELECT v - lag(v) FROM s GROUP BY CountWindow(2)");
        job.send("s", "v", 1L);
        job.send("s", "v", 4L);

        assertThat(List.of(job.next(), job.next())).containsExactly("[null]", "[3]");
    }
}
