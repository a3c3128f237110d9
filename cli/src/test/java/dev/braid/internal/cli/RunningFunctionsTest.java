package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The functions that follow rows past {@code WHERE}, and aggregates within it, in rules and in scripts. */
class RunningFunctionsTest {
    private Path folder;
    private RuleRun rule;

    @BeforeEach
    void start(@TempDir Path scratch) {
        folder = scratch;
        rule = new RuleRun(folder)
                .timed(
                        "s",
                        "{'ts':3,'k':'a','v':1}",
                        "{'ts':1,'k':'a','v':1}",
                        "{'ts':5,'k':'b','v':7}",
                        "{'ts':12,'k':'b'}",
                        "{'ts':14,'k':'b','v':4}",
                        "{'ts':21,'k':'b','v':4}");
    }

    private Run script(String query) {
        return Run.in(folder, "run", "-e", "CREATE STREAM s () WITH (DATASOURCE='s.jsonl', TIMESTAMP='ts'); " + query);
    }

    private String rowsOfScript(String query) {
        Run run = script(query);
        assertThat(run.status()).as(run.errors()).isZero();
        return run.output().replace('"', '\'').replace("\n", "");
    }

    @Test
    void changedColsGivesWhatDiffersFromTheLastRowThatPassed() {
        assertThat(rule.run("SELECT changed_cols('c_', true, k, v) FROM s WHERE ts != 5"))
                .containsExactly("[{'c_k':'a','c_v':1}]", "[{}]", "[{'c_k':'b'}]", "[{'c_v':4}]", "[{}]");
        assertThat(rowsOfScript("SELECT changed_cols('', false, v) FROM s"))
                .isEqualTo("{'v':1}{}{'v':7}{'v':null}{'v':4}{}");
        assertThat(rule.run("SELECT changed_cols('', true, *) FROM s WHERE ts < 4"))
                .containsExactly("[{'k':'a','ts':1,'v':1}]", "[{'ts':3}]");
    }

    @Test
    void changedColsCanFollowAnAggregate() {
        assertThat(
                        rule.run(
                                "SELECT max(v) AS top INVISIBLE, changed_cols('', true, top) FROM s GROUP BY TumblingWindow(ms, 10)"))
                .containsExactly("[{'top':7}]", "[{'top':4}]", "[{}]");
    }

    @Test
    void rowsAreNumberedWithinEachWindow() {
        assertThat(rule.run("SELECT row_number() AS n FROM s GROUP BY TumblingWindow(ms, 10)"))
                .containsExactly("[{'n':1},{'n':2},{'n':3}]", "[{'n':1},{'n':2}]", "[{'n':1}]");
        assertThat(rule.run("SELECT row_number() OVER (PARTITION BY k) AS n FROM s GROUP BY CountWindow(3)"))
                .containsExactly("[{'n':1},{'n':2},{'n':1}]", "[{'n':1},{'n':2},{'n':3}]");
        assertThat(rule.run("SELECT row_number() FROM s WHERE ts < 4"))
                .containsExactly("[{'row_number':1}]", "[{'row_number':1}]");
    }

    @Test
    void aScriptWithNoWindowNumbersItsWholeInputBeforeItSorts() {
        assertThat(rowsOfScript("SELECT row_number() AS n, ts FROM s WHERE ts < 6 ORDER BY 1 DESC"))
                .isEqualTo("{'n':3,'ts':5}{'n':2,'ts':3}{'n':1,'ts':1}");
    }

    @Test
    void whereCanReadItsOwnEarlierHits() {
        String query = "SELECT ts, last_hit_count() AS n, last_hit_time() AS t FROM s WHERE ts - last_hit_time() > 4";
        assertThat(rule.run(query))
                .containsExactly("[{'n':0,'t':0,'ts':5}]", "[{'n':1,'t':5,'ts':12}]", "[{'n':2,'t':12,'ts':21}]");
        assertThat(rowsOfScript(query)).isEqualTo("{'ts':5,'n':0,'t':0}{'ts':12,'n':1,'t':5}{'ts':21,'n':2,'t':12}");
    }

    @Test
    void aSlidingWindowsTriggerCanReadItsOwnEarlierHits() {
        assertThat(
                        rule.run(
                                "SELECT count(*), window_end() FROM s GROUP BY SlidingWindow(ms, 10) FILTER (WHERE ts != 12) OVER (WHEN ts - last_hit_time() > 4)"))
                .containsExactly(
                        "[{'count':3,'window_end':5}]",
                        "[{'count':2,'window_end':14}]",
                        "[{'count':2,'window_end':21}]");
    }

    @Test
    void havingCanReadItsOwnEarlierHits() {
        assertThat(
                        rule.run(
                                "SELECT count(*), last_agg_hit_time() AS t FROM s GROUP BY TumblingWindow(ms, 10) HAVING last_agg_hit_count() < 2"))
                .containsExactly("[{'count':3,'t':0}]", "[{'count':2,'t':10}]");
    }

    @Test
    void anAggregateInWhereCoversTheWindowBeforeItIsFiltered() {
        assertThat(rule.run("SELECT ts FROM s WHERE v >= avg(v) GROUP BY TumblingWindow(ms, 10)"))
                .containsExactly("[{'ts':5}]", "[{'ts':14}]", "[{'ts':21}]");
        assertThat(rule.run("SELECT count(*) FROM s WHERE v < max(v) GROUP BY CountWindow(3)"))
                .containsExactly("[{'count':2}]");
        assertThat(rule.run("SELECT ts FROM s WHERE max(v) > 4")).containsExactly("[{'ts':5}]");
        assertThat(rowsOfScript("SELECT sum(v) AS total FROM s WHERE count(*) > 2 GROUP BY HoppingWindow(ms, 20, 10)"))
                .isEqualTo("{'total':9}{'total':13}{'total':8}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT ts FROM s WHERE row_number() = 1           | row_number() cannot be used in WHERE
            SELECT ts FROM s WHERE last_agg_hit_count() = 1   | cannot be used in WHERE
            SELECT lag(last_hit_count()) FROM s               | cannot be used in an analytic function
            SELECT last_hit_time(1) FROM s                    | cannot take 1 argument
            SELECT changed_cols('', true, v) AS c FROM s      | with no alias
            SELECT isnull(changed_cols('', true, v)) FROM s   | changed_cols cannot stand here
            SELECT ts FROM s WHERE sum(last_hit_count()) > 0 GROUP BY CountWindow(2) | cannot be used in another aggregate
            SELECT rule_id() FROM s                           | has no value in a script
            """)
    void aMisplacedCallIsRefused(String query, String words) {
        Run run = script(query);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.errors()).contains(words);
    }
}
