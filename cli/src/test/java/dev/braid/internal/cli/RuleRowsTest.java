package dev.braid.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.internal.core.tally.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a rule makes of one record: expressions, the names of columns, nulls and printing. */
class RuleRowsTest {
    private static final String RECORD = "{'n':3,'t':'a.c','z':null,'o':{'y':[1,2,3],'b':4.50},'end':9}";

    private RuleRun rule;

    @BeforeEach
    void start(@TempDir Path folder) {
        rule = new RuleRun(folder).stream("s", RECORD);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            "x" AS a, 'y\\'s' AS b                                => {'a':'x','b':'y's'}
            `end` /* reserved */, s.n                             => {'end':9,'n':3}
            1 + 2 * 3 AS a, 2 * o->b AS b, 6 & 3 AS c, 4 | 1 AS d => {'a':7,'b':9,'c':2,'d':5}
            9 / 2 AS a, `end` / 2 AS b, 5 = 5.0 AS c              => {'a':4,'b':4.5,'c':true}
            q + 1 AS a, q != 1 AS b, q > 1 OR true AS c           => {'c':true}
            isNull(q), isNull(n) = false AS b                     => {'b':true,'isnull':true}
            o.b AS a, o->y[-1] AS b, o->y[1:] AS c, q->r AS d     => {'a':4.5,'b':3,'c':[2,3]}
            CASE n WHEN 3 THEN 'x' END AS a, CASE WHEN n > 5 THEN 1 END AS b => {'a':'x'}
            t LIKE 'a._' AS a, 'abc' LIKE 'a.c' AS b, n IN o->y AS c => {'a':true,'b':false,'c':true}
            n BETWEEN 1 + 2 AND 2 * 2 AS a                        => {'a':true}
            *                                                     => {'end':9,'n':3,'o':{'b':4.5,'y':[1,2,3]},'t':'a.c','z':null}
            * EXCEPT(o, t, `end`) REPLACE(n + 1 AS z)             => {'n':3,'z':4}
            s.* EXCEPT(o, t, z), n * 2 AS n                       => {'end':9,'n':6}
            n * 2 AS x INVISIBLE, x + 1 AS y                      => {'y':7}
            n + 1 AS m, s.n * 2 AS n                              => {'m':7,'n':6}
            n + 1, UPPER(t), n, o->b, cast(n, "string"), 1        => {'cast':'3','kuiper_field_0':4,'kuiper_field_1':4.5,'kuiper_field_2':1,'n':3,'upper':'A.C'}
            z, q, z AS a, q + 1                                   => {'z':null}
            q                                                     => {}
            10 / n AS a, cast(n, "float") AS b, 1e21 AS c         => {'a':3.3333333333333335,'b':3,'c':1000000000000000000000}
            cast(1500, "datetime") AS a                           => {'a':'1970-01-01T00:00:01.500Z'}
            count(*), avg(n), collect(n)                          => {'avg':3,'collect':[3],'count':1}
            rule_id(), meta(source)                               => {'meta':'s','rule_id':'r'}
            extract(o), 1 AS b                                    => {'b':4.5,'y':[1,2,3]}
            """)
    void aSelectListGives(String items, String row) {
        assertThat(rule.row("SELECT " + items + " FROM s")).isEqualTo(row);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            20.0,                   20
            -0.50,                  -0.5
            100,                    100
            9007199254740993,       9007199254740993
            123456789012345678901234567890, 123456789012345678901234567890
            0.10000000000000000001, 0.1
            0.000001,               0.000001
            0.0000001,              1e-7
            1.7E12,                 1700000000000
            1e21,                   1e+21
            1e999,                  1e999
            """)
    void aNumberIsPrintedAtAnyDepth(String read, String printed) {
        rule.stream("s", "{'v':" + read + ",'w':[[" + read + "],{},[]]}");
        assertThat(rule.row("SELECT * FROM s")).isEqualTo("{'v':" + printed + ",'w':[[" + printed + "],{},[]]}");
    }

    @Test
    void keysAreInTheOrderOfTheirBytes() {
        rule.stream("s", "{'\uD83D\uDE00':1,'\uFF21':2,'b':3,'B':4,'':5}");
        assertThat(rule.row("SELECT * FROM s")).isEqualTo("{'':5,'B':4,'b':3,'\uFF21':2,'\uD83D\uDE00':1}");
    }

    @Test
    void sendNilFieldKeepsColumnsAndAliases() {
        assertThat(rule.options("{'sendNilField': true}").row("SELECT q, z AS a, q + 1 AS b, q + 2 FROM s"))
                .isEqualTo("{'a':null,'b':null,'q':null}");
    }

    @Test
    void anAliasServesEveryClauseButCannotBeCircular() {
        assertThat(rule.row("SELECT n + 1 AS m FROM s WHERE m = 4 HAVING m = 4 ORDER BY m;"))
                .isEqualTo("{'m':4}");
        assertThatThrownBy(() -> rule.run("SELECT b AS a, a AS b FROM s"))
                .hasMessageContaining("defined by one another");
    }

    @ParameterizedTest
    @ValueSource(strings = {"o->y[3]", "n % 0", "t + 1"})
    void aBadValueFailsItsRecord(String item) {
        assertThat(rule.run("SELECT " + item + " FROM s")).isEmpty();
        assertThat(rule.count(Outcome.FAILED)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"q = q", "q != 1", "q NOT IN (1)", "q NOT BETWEEN 1 AND 2", "q LIKE '%'", "t LIKE 'A%'"})
    void whereRejectsWhatIsNotTrue(String condition) {
        assertThat(rule.run("SELECT n FROM s WHERE " + condition)).isEmpty();
        assertThat(rule.count(Outcome.FILTERED)).isEqualTo(1);
    }

    @Test
    void twoColumnsCannotShareAName() {
        assertThatThrownBy(() -> rule.run("SELECT max(n), max(t) FROM s"))
                .hasMessageContaining("rule r:1:16")
                .hasMessageContaining("duplicate field definition");
    }

    @Test
    void aDeclaredStreamDropsOtherFieldsAndOmitsThoseThatARecordLacks() {
        rule.define("d", "CREATE STREAM d (n STRING, z BIGINT, q FLOAT) WITH (%s)", RECORD);
        assertThat(rule.row("SELECT * FROM d")).isEqualTo("{'n':'3','z':null}");
        assertThat(rule.row("SELECT collect(*) AS all FROM d")).isEqualTo("{'all':[{'n':'3','z':null}]}");
        assertThatThrownBy(() -> rule.run("SELECT t FROM d")).hasMessageContaining("has no column 't'");
        assertThatThrownBy(() -> rule.run("SELECT * EXCEPT(t) FROM d")).hasMessageContaining("has no column 't'");
    }

    @Test
    void declaredTypesReachIntoArraysAndStructs() {
        rule.define(
                "d",
                "CREATE STREAM d (a ARRAY(STRUCT(x STRING, y BIGINT DEFAULT 0)), b BYTEA) WITH (%s)",
                "{'a':[{'X':1,'other':2},null],'b':'aGk='}",
                "{'a':[{'y':'many'}]}",
                "{'b':'?'}");
        assertThat(rule.options("{'sendError': true}").run("SELECT *, cast(b, 'string') AS t FROM d"))
                .containsExactlyInAnyOrder(
                        "[{'a':[{'x':'1','y':0},null],'b':'aGk=','t':'hi'}]",
                        "[{'error':''a[].y' is declared BIGINT, but \\'many\\' is not a number'}]",
                        "[{'error':''b' is declared BYTEA, but \\'?\\' is not Base64'}]");
    }

    @Test
    void aDefaultStandsInForAMissingFieldOnly() {
        rule.define(
                "d",
                "CREATE STREAM d (a BIGINT DEFAULT -1, b STRING DEFAULT 'x') WITH (%s)",
                "{}",
                "{'a':null,'b':'y'}");
        assertThat(rule.run("SELECT * FROM d")).containsExactly("[{'a':-1,'b':'x'}]", "[{'a':null,'b':'y'}]");
    }

    @Test
    void strictValidationFailsARecordThatLacksAColumnWithNoDefault() {
        rule.define(
                "d",
                "CREATE STREAM d (a BIGINT, b FLOAT DEFAULT 0.5) WITH (%s, STRICT_VALIDATION='true')",
                "{'a':1}",
                "{'b':1}");
        assertThat(rule.options("{'sendError': true}").run("SELECT b FROM d"))
                .containsExactlyInAnyOrder(
                        "[{'b':0.5}]", "[{'error':'it lacks 'a', which STRICT_VALIDATION requires'}]");
    }

    @Test
    void aDatetimeColumnIsReadByTheFormatEvenInArrivalTime() {
        rule.define(
                "d",
                "CREATE STREAM d (at DATETIME) WITH (%s, TIMESTAMP_FORMAT='dd.MM.yyyy HH:mm')",
                "{'at':'02.03.2024 10:30'}");
        assertThat(rule.row("SELECT at FROM d")).isEqualTo("{'at':'2024-03-02T10:30:00Z'}");
    }

    @Test
    void aFailedRecordIsCountedAndTheRuleGoesOn() {
        rule.stream("s", "{'n':0}", "{'n':2}", "{'n':0}");
        assertThat(rule.run("SELECT 1 / n AS v FROM s")).containsExactly("[{'v':0.5}]");
        assertThat(rule.count(Outcome.FAILED)).isEqualTo(2);

        String error = "[{'error':'SELECT: the column v: division by zero'}]";
        assertThat(rule.options("{'sendError': true}").run("SELECT 1 / n AS v FROM s"))
                .containsExactlyInAnyOrder(error, "[{'v':0.5}]", error);
    }
}
