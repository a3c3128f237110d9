package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which rows a rule gives, and which of them make one result. */
class RuleResultsTest {
    private RuleRun rule;

    @BeforeEach
    void start(@TempDir Path folder) {
        rule = new RuleRun(folder);
    }

    @Test
    void everyActionGetsEachRecordAsAResultFromOneQuery() {
        rule.stream("s", "[{'n':1},{'n':1},{'n':2}]").actions("[{'kept': {}}, {'kept': {}}]");
        assertThat(rule.run("SELECT n FROM s"))
                .containsExactly("[{'n':1}]", "[{'n':1}]", "[{'n':2}]")
                .isEqualTo(rule.resultsOf("kept_1"));
        assertThat(rule.tally().steps()).extracting(Tally.StepCounts::kind).containsExactly("select");
    }

    @Test
    void theRowsOfOneRecordAreOneResult() {
        rule.stream("s", "[{'k':1,'a':[1,2]},{'k':1,'a':[{'k':5}]}]").table("t", "{'k':1,'v':'x'}", "{'k':1,'v':'y'}");
        assertThat(rule.run("SELECT k, unnest(a) FROM s"))
                .containsExactly("[{'k':1,'unnest':1},{'k':1,'unnest':2}]", "[{'k':5}]");
        assertThat(rule.run("SELECT v FROM s INNER JOIN t ON s.k = t.k"))
                .containsExactly("[{'v':'x'},{'v':'y'}]", "[{'v':'x'},{'v':'y'}]");
        assertThat(rule.run("SELECT count(*) FROM s INNER JOIN t ON s.k = t.k"))
                .containsExactly("[{'count':2}]", "[{'count':2}]");
        assertThat(rule.run("SELECT v FROM s INNER JOIN t ON s.k = t.k ORDER BY v DESC LIMIT 1"))
                .containsExactly("[{'v':'y'}]", "[{'v':'y'}]");
    }

    @Test
    void withoutAWindowAggregatesAndLimitsCoverOneRecord() {
        rule.stream("s", "{'n':1}", "{'n':2}", "{'n':3}");
        assertThat(rule.run("SELECT sum(n) FROM s HAVING max(n) > 1")).containsExactly("[{'sum':2}]", "[{'sum':3}]");
        assertThat(rule.run("SELECT n FROM s LIMIT 1")).hasSize(3);
        assertThatThrownBy(() -> rule.run("SELECT n FROM s GROUP BY n"))
                .hasMessageContaining("GROUP BY needs a window");
    }

    @Test
    void orderAndLimitActOnEachWindowWithNullsLast() {
        rule.timed("s", "{'ts':1}", "{'ts':2,'n':1}", "{'ts':3,'n':2}", "{'ts':11}", "{'ts':12,'n':7}");
        assertThat(rule.run("SELECT n FROM s GROUP BY TumblingWindow(ms, 10) ORDER BY n DESC LIMIT 2"))
                .containsExactly("[{'n':2},{'n':1}]", "[{'n':7},{}]");
    }

    @Test
    void theGroupsOfAWindowAreOneResultWithTheirFirstRowsColumns() {
        rule.timed("s", "{'ts':1,'k':'b'}", "{'ts':2,'k':'a'}", "{'ts':3,'k':'b'}", "{'ts':11,'k':'a'}");
        assertThat(rule.run("SELECT ts, count(*) FROM s GROUP BY k, TumblingWindow(ms, 10)"))
                .containsExactly("[{'count':2,'ts':1},{'count':1,'ts':2}]", "[{'count':1,'ts':11}]");
    }

    @Test
    void anAverageIsTheNearestDoubleEvenOfIntegers() {
        rule.define("s", "CREATE STREAM s (n BIGINT) WITH (%s)", "{'n':1}", "{'n':4}", "{'n':5}");
        assertThat(rule.row("SELECT avg(n), avg(nullif(n, n)) AS none FROM s GROUP BY CountWindow(3)"))
                .isEqualTo("{'avg':3.3333333333333335}");
    }

    @Test
    void soIsARunningAverageWhichPassesOverWhatFails() {
        rule.stream("s", "{}", "{'n':1}", "{'n':'x'}", "{'n':4}", "{'n':5}");
        assertThat(rule.run("SELECT acc_avg(n) AS a FROM s"))
                .containsExactly("[{}]", "[{'a':1}]", "[{'a':2.5}]", "[{'a':3.3333333333333335}]");
    }

    @Test
    void aLimitCountsTheRowsThatUnnestGives() {
        rule.timed("s", "{'ts':1,'a':[1,2,3]}", "{'ts':2,'a':[4,5]}");
        assertThat(rule.run("SELECT unnest(a) AS n FROM s LIMIT 1")).containsExactly("[{'n':1}]", "[{'n':4}]");
        assertThat(rule.run("SELECT unnest(a) AS n FROM s GROUP BY TumblingWindow(ss, 1) ORDER BY ts DESC LIMIT 3"))
                .containsExactly("[{'n':4},{'n':5},{'n':1}]");
    }

    @Test
    void windowsThatEndTogetherAreTwoResults() {
        rule.timed("s", "{'ts':5,'n':1}", "{'ts':5,'n':2}");
        assertThat(rule.run("SELECT n FROM s GROUP BY SlidingWindow(ms, 10)"))
                .containsExactly("[{'n':1},{'n':2}]", "[{'n':1},{'n':2}]");
    }

    @Test
    void inEventTimeTheInputIsOrderedAndLateRecordsSetAsideEvenWithNoWindow() {
        String[] records = {"{'ts':20}", "{'ts':18}", "{'ts':1}"};
        assertThat(rule.timed("s", records).run("SELECT ts FROM s"))
                .containsExactly("[{'ts':1}]", "[{'ts':18}]", "[{'ts':20}]");

        rule.define("s", "CREATE STREAM s () WITH (%s, TIMESTAMP='ts', WATERMARK='5ms')", records);
        assertThat(rule.run("SELECT ts FROM s")).containsExactly("[{'ts':18}]", "[{'ts':20}]");
        assertThat(rule.count(Outcome.LATE)).isEqualTo(1);
    }

    @Test
    void inArrivalTimeAFileKeepsItsOrderAndNeedsNoTimes() {
        rule.timed("s", "{'ts':20}", "{}", "{'ts':1}").options("{}");
        assertThat(rule.run("SELECT ts FROM s GROUP BY CountWindow(3)")).containsExactly("[{'ts':20},{},{'ts':1}]");
        assertThat(rule.tally().warnings()).anyMatch(warning -> warning.contains("TIMESTAMP has no effect in rule r"));
    }

    @Test
    void anArrivalTimeIsWholeMilliseconds() {
        rule.stream("s", "{}");
        assertThat(rule.row("SELECT event_time() AS t, window_end() AS e FROM s GROUP BY SlidingWindow(ss, 1)"))
                .matches("\\{'e':[0-9]{13},'t':[0-9]{13}}");
    }

    @Test
    void inAJoinOneSideWinsAClash() {
        rule.timed("l", "{'ts':1,'k':1,'v':'l','a':1}").timed("r", "{'ts':2,'k':1,'v':'r','b':2}");
        String rest = " JOIN r ON r.k = l.k GROUP BY TumblingWindow(ms, 10)";
        assertThat(rule.row("SELECT * FROM l INNER" + rest)).isEqualTo("{'a':1,'b':2,'k':1,'ts':1,'v':'l'}");
        assertThat(rule.row("SELECT * FROM l FULL" + rest)).isEqualTo("{'a':1,'b':2,'k':1,'ts':1,'v':'l'}");
        assertThat(rule.row("SELECT * FROM l RIGHT" + rest)).isEqualTo("{'a':1,'b':2,'k':1,'ts':2,'v':'r'}");
        assertThat(rule.row("SELECT merge_agg(*) AS m FROM l INNER" + rest))
                .isEqualTo("{'m':{'a':1,'b':2,'k':1,'ts':2,'v':'r'}}");
        assertThat(rule.row("SELECT * EXCEPT(v, ts) FROM l INNER" + rest)).isEqualTo("{'a':1,'b':2,'k':1}");
        assertThat(rule.row("SELECT r.* FROM l INNER" + rest)).isEqualTo("{'b':2,'k':1,'ts':2,'v':'r'}");
        assertThatThrownBy(() -> rule.run("SELECT l.v, r.v FROM l INNER" + rest))
                .hasMessageContaining("duplicate field definition");
    }

    @Test
    void metadataFollowsItsRecordThroughAJoin() {
        rule.timed("l", "{'ts':1}").timed("r", "{'ts':2}");
        assertThat(rule.row(
                        "SELECT meta(r.file) AS r, meta(file) AS l FROM l CROSS JOIN r GROUP BY SlidingWindow(ms, 5)"))
                .matches("\\{'l':'.*l.jsonl','r':'.*r.jsonl'}");
        assertThat(rule.options("{'sendMetaToSink': true}").row("SELECT * FROM l"))
                .matches("\\{'__meta':\\{'file':'.*l.jsonl'},'ts':1}");
    }

    @Test
    void anUnmatchedSidesFieldsAreAbsent() {
        rule.timed("l", "{'ts':1,'k':1}")
                .define(
                        "r",
                        "CREATE STREAM r (ts BIGINT, k BIGINT, b BIGINT) WITH (%s, TIMESTAMP='ts')",
                        "{'ts':2,'k':2,'b':3}");
        assertThat(rule.run("SELECT * FROM l AS x FULL JOIN r ON x.k = r.k GROUP BY TumblingWindow(ms, 10)"))
                .containsExactly("[{'k':1,'ts':1},{'b':3,'k':2,'ts':2}]");
    }

    @Test
    void aUnionAndASubqueryWorkAsInAScript() {
        rule.timed("l", "{'ts':1,'a':1.0}").timed("r", "{'ts':2,'b':2}");
        assertThat(rule.run("SELECT * FROM l UNION ALL SELECT * FROM r ORDER BY ts"))
                .containsExactly("[{'a':1,'ts':1}]", "[{'b':2,'ts':2}]");
        assertThat(rule.row("SELECT c FROM (SELECT a + 1 AS c FROM l)")).isEqualTo("{'c':2}");
    }

    @Test
    void twoStreamsShareASlidingWindowAndTheirAnalyticFunctionsRunBeforeTheJoin() {
        rule.timed("a", "{'ts':1,'t':20}", "{'ts':8,'t':23}").timed("b", "{'ts':2,'h':70}", "{'ts':30,'h':75}");

        assertThat(
                        rule.run(
                                "SELECT *, lag(t) AS was FROM a RIGHT JOIN b ON t > 0 GROUP BY SlidingWindow(ms, 10) OVER (WHEN ts > 2)"))
                .containsExactly(
                        "[{'h':70,'t':20,'ts':2},{'h':70,'t':23,'ts':2,'was':20}]", "[{'h':75,'ts':30,'was':23}]");
    }
}
