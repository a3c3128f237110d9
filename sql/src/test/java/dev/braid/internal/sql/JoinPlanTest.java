package dev.braid.internal.sql;

import static dev.braid.internal.sql.Scripts.outline;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JoinPlanTest {
    @Test
    void exactBoundsLeaveTheCondition() {
        assertThat(outline(
                        "SELECT a.v FROM a LEFT JOIN b ON a.k = b.k AND a.ts - b.ts BETWEEN 0 AND 10 AND a.v <> b.v"))
                .isEqualTo("""
                a [@ts, k, v]
                b [@ts, k, v]
                join_1(a, b) LEFT interval -10ms..0s [#1]=[#1] if <>(#2, #5)
                select_1(join_1 a+b) [#2]
                stdout(select_1 a+b) [v]
                """);
    }

    @Test
    void windowJoinKeepsItsGap() {
        assertThat(outline("SELECT t FROM a JOIN b ON a.ts - b.ts BETWEEN 0 AND 10 GROUP BY TumblingWindow(ms, 500)"))
                .isEqualTo("""
                a [@ts, t?]
                b [@ts, t?]
                join_1(a, b) INNER window -10ms..0s per 500ms
                select_1(join_1 a+b) [first present(#1, #3)]
                stdout(select_1 a+b) [t]
                """);
    }

    @Test
    void oneWayBoundLeavesAJoinUnbounded() {
        assertThat(outline("SELECT a.v FROM a JOIN b ON b.k = lower(a.k) AND a.ts < b.ts"))
                .isEqualTo("""
                a [@ts, k, v]
                b [@ts, k]
                join_1(a, b) INNER unbounded [lower(#1)]=[#1] if <(#0::DATETIME, #3::DATETIME)
                select_1(join_1 a+b) [#2]
                stdout(select_1 a+b) [v]
                """);
    }

    @Test
    void boundOnAnEarlierInputWidensTheGapAndStays() {
        assertThat(outline("SELECT a.v FROM a JOIN b WITHIN 20ms JOIN c ON c.ts BETWEEN b.ts AND b.ts + 30"))
                .isEqualTo("""
                a [@ts, v]
                b [@ts]
                c [@ts]
                join_1(a, b) INNER interval -20ms..20ms
                join_2(join_1 a+b, c) INNER interval -20ms..50ms if and(>=(#3::DATETIME, #2::DATETIME), <=(#3::DATETIME, +(#2::DATETIME, 30ms)))
                select_1(join_2 a+b+c) [#1]
                stdout(select_1 a+b+c) [v]
                """);
    }

    @Test
    void boundOnATimeThatMayBeNullStays() {
        assertThat(outline("SELECT a.v FROM a FULL JOIN b WITHIN 20ms JOIN c ON c.ts = a.ts"))
                .isEqualTo("""
                a [@ts, v]
                b [@ts]
                c [@ts]
                join_1(a, b) FULL interval -20ms..20ms
                join_2(join_1 a+b, c) INNER interval 0s..0s [#0::DATETIME]=[#0::DATETIME]
                select_1(join_2 a+b+c) [#1]
                stdout(select_1 a+b+c) [v]
                """);
    }

    @Test
    void eventTimeIsTrackedThroughARenamingView() {
        assertThat(outline("""
                SELECT x.due FROM (SELECT ts + 5s AS due FROM a) x JOIN b ON b.ts BETWEEN x.due AND x.due + 1s
                """)).isEqualTo("""
                a [@ts]
                select_1(a) [+(#0::DATETIME, 5s) like #0]
                b [@ts]
                join_1(select_1 x, b) INNER interval 5s..6s
                select_2(join_1 x+b) [#0]
                stdout(select_2 x+b) [due]
                """);
    }

    @Test
    void oneToOneTakesItsGapFromWithin() {
        assertThat(outline("SELECT a.v FROM a FULL JOIN b ON a.k = b.k WITHIN 40ms ONE TO ONE"))
                .isEqualTo("""
                a [@ts, k, v]
                b [@ts, k]
                join_1(a, b) FULL one-to-one -40ms..40ms [#1]=[#1]
                select_1(join_1 a+b) [#2]
                stdout(select_1 a+b) [v]
                """);
    }

    @Test
    void nearestLooksEitherWay() {
        assertThat(outline("SELECT a.v FROM a NEAREST LEFT JOIN b WITHIN 10ms")).isEqualTo("""
                a [@ts, v]
                b [@ts]
                join_1(a, b) LEFT EITHER -10ms..10ms
                select_1(join_1 a+b) [#1]
                stdout(select_1 a+b) [v]
                """);
    }

    @Test
    void asOfLooksTheWayOfItsInequality() {
        assertThat(outline("""
                SELECT a.v FROM a ASOF JOIN b ON a.ts > b.ts ASOF LEFT JOIN c ON a.ts <= c.ts AND c.v < 3 WITHIN 1s
                """)).isEqualTo("""
                a [@ts, v]
                b [@ts]
                c [@ts, v]
                join_1(a, b) INNER BACK ..-1ns
                join_2(join_1 a+b, c) LEFT FORWARD 0s..1s if <(#4, 3)
                select_1(join_2 a+b+c) [#1]
                stdout(select_1 a+b+c) [v]
                """);
    }

    @Test
    void asOfCanMeasureFromAnEarlierInput() {
        assertThat(outline("SELECT a.v FROM a JOIN b WITHIN 20ms ASOF JOIN c ON b.ts >= c.ts WITHIN 1s"))
                .isEqualTo("""
                a [@ts, v]
                b [@ts]
                c [@ts]
                join_1(a, b) INNER interval -20ms..20ms
                join_2(join_1 a+b, c) INNER BACK -1s..0s from #2::DATETIME at -20ms..20ms
                select_1(join_2 a+b+c) [#1]
                stdout(select_1 a+b+c) [v]
                """);
    }

    @Test
    void asOfOnFilesTakesItsFieldsAsEventTime() {
        assertThat(outline("""
                SELECT f.v FROM (SELECT * FROM 'f.jsonl' WHERE v > 0) f ASOF JOIN 'w.jsonl' w ON f.departs >= w.seen
                """)).isEqualTo("""
                f.jsonl [@departs, v]
                filter_1(f.jsonl f) >(#1, 0)
                w.jsonl [@seen]
                join_1(filter_1 f, w.jsonl w) INNER BACK ..0s
                select_1(join_1 f+w) [#1]
                stdout(select_1 f+w) [v]
                """);
    }

    @Test
    void tableOnTheLeftIsStillTheTable() {
        assertThat(outline("SELECT Name FROM customers JOIN a USING (id)")).isEqualTo("""
                customers [id, Name]
                a [@ts, id]
                join_1(customers, a) INNER table 0 [#0]=[#1]
                select_1(join_1 customers+a) [#1]
                stdout(select_1 customers+a) [Name]
                """);
    }

    @Test
    void keyedTableKeepsEachKeysNewestRow() {
        assertThat(outline("""
                CREATE TABLE state KEY (m) AS SELECT * FROM a;
                SELECT state.mode FROM plain LEFT JOIN state USING (m)
                """)).isEqualTo("""
                plain [m]
                a [@ts, m, mode]
                keyed_table_1(a) [#1]
                join_1(plain, keyed_table_1 state) LEFT table 1 [#0]=[#1]
                select_1(join_1 plain+state) [#3]
                stdout(select_1 plain+state) [mode]
                """);
    }

    @Test
    void unqualifiedNameTakesTheFirstInputThatHasIt() {
        assertThat(outline("SELECT item, name, id FROM plain LEFT JOIN customers USING (id)"))
                .isEqualTo("""
                plain [id, item, name?]
                customers [id, Name]
                join_1(plain, customers) LEFT table 1 [#0]=[#0]
                select_1(join_1 plain+customers) [#1, first present(#2, #4), #0]
                stdout(select_1 plain+customers) [item, name, id]
                """);
    }

    @Test
    void starOfKnownColumnsRenamesClashesAndMergesEquatedNames() {
        assertThat(outline("SELECT * FROM 'accounts.csv' FULL JOIN customers USING (id)"))
                .isEqualTo("""
                accounts.csv [id, Name, amount]
                customers [id, Name, Address]
                join_1(accounts.csv accounts, customers) FULL table 1 [#0]=[#0]
                select_1(join_1 accounts+customers) [coalesce(#0, #3), #1, #2, #4, #5]
                stdout(select_1 accounts+customers) [id, Name, amount, customers_Name, Address]
                """);
    }

    @Test
    void starOfSchemalessInputsSettlesNamesPerRecord() {
        assertThat(outline("SELECT * FROM a FULL JOIN b ON a.k = b.k WITHIN 1s"))
                .isEqualTo("""
                a [@ts, k, *]
                b [@ts, k, *]
                join_1(a, b) FULL interval -1s..1s [#1]=[#1]
                select_1(join_1 a+b) [{a..#2, b..#5 equated [k] prefixed if isnull(#0)}]
                stdout(select_1 a+b) document
                """);
    }

    @Test
    void equatedKnownColumnStandsInForAnAbsentSchemalessRecord() {
        assertThat(outline("SELECT * FROM plain RIGHT JOIN customers USING (id)"))
                .isEqualTo("""
                plain [id, *]
                customers [id, Name, Address]
                join_1(plain, customers) RIGHT table 1 [#0]=[#0]
                select_1(join_1 plain+customers) [{plain..#1, customers..{id: #2} equated [id], Name: #3, Address: #4}]
                stdout(select_1 plain+customers) document
                """);
    }

    @Test
    void fieldsOfAJoinedStarAreReachedWithoutWholeRecords() {
        assertThat(outline("SELECT x.k, x.v, x.b_v FROM (SELECT * FROM a JOIN b USING (k)) x"))
                .isEqualTo("""
                a [@ts, k, v?, b_v?]
                b [@ts, k, v?, b_v?]
                join_1(a, b) INNER unbounded [#1]=[#1]
                select_1(join_1 x) [#1, first present(#2, #6), first present(#3, #7, case(is missing(#2), no field(), #6))]
                stdout(select_1 x) [k, v, b_v]
                """);
    }

    @Test
    void rightFieldOfAJoinedStarLosesItsNameWhereTheLeftIsAbsent() {
        assertThat(outline("SELECT x.v FROM (SELECT * FROM plain FULL JOIN b USING (k)) x"))
                .isEqualTo("""
                plain [k, v?]
                b [@ts, k, v?]
                select_1(plain) [true, #0, #1]
                join_1(select_1 plain, b) FULL unbounded [#1]=[#1]
                select_2(join_1 x) [first present(#2, case(isnull(#0), no field(), #5))]
                stdout(select_2 x) [v]
                """);
    }

    @Test
    void rangeOfPlainFieldsIsNoTimeBound() {
        assertThat(outline("SELECT a.v FROM a JOIN plain p ON a.ts BETWEEN p.opens AND p.closes + 5s"))
                .isEqualTo("""
                a [@ts, v]
                plain [opens, closes]
                join_1(a, plain p) INNER unbounded if and(>=(#0, #2), <=(#0::DATETIME, +(#3::DATETIME, 5s)))
                select_1(join_1 a+p) [#1]
                stdout(select_1 a+p) [v]
                """);
    }
}
