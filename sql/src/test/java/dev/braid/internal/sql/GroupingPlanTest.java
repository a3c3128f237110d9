package dev.braid.internal.sql;

import static dev.braid.internal.sql.Scripts.outline;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GroupingPlanTest {
    @Test
    void groupsCoverAWholeFiniteInput() {
        assertThat(outline("""
                SELECT k, count(*) AS n, sum(v) AS v
                FROM plain WHERE v > 0
                GROUP BY 1 HAVING count(*) > 1 ORDER BY n DESC LIMIT 5
                """)).isEqualTo("""
                plain [v, k]
                filter_1(plain) >(#0, 0)
                aggregate_1(filter_1 plain) [#1] [count(true), sum(#0)]
                filter_2(aggregate_1 plain) >(#2, 1)
                sort_1(filter_2 plain) [#2 desc] limit 5
                select_1(sort_1 plain) [#1, #2, #3]
                stdout(select_1 plain) [k, n, v]
                """);
    }

    @Test
    void windowTakesItsStreamsZone() {
        assertThat(outline("""
                SELECT window_start() AS s, event_time() AS e, count(DISTINCT k) AS n
                FROM iso
                GROUP BY HoppingWindow(mi, 10, 5)
                """)).isEqualTo("""
                iso [@ts, k]
                aggregate_1(iso) [] [count(distinct #1)] per 10m/5m Europe/Berlin
                select_1(aggregate_1 iso) [start#3, end#3, #2]
                stdout(select_1 iso) [s, e, n]
                """);
    }

    @Test
    void windowWithoutAggregateGivesEveryRow() {
        assertThat(outline("SELECT DISTINCT v FROM a GROUP BY TumblingWindow(ss, 1) LIMIT 2"))
                .isEqualTo("""
                a [@ts, v]
                window_1(a) 1s
                deduplicate_1(window_1 a) [#1, #2] within 1s nulls match
                sort_1(deduplicate_1 a) [] per 1s in #2 limit 2
                select_1(sort_1 a) [#1]
                stdout(select_1 a) [v]
                """);
    }

    @Test
    void whereThatReadsTheWindowFollowsIt() {
        assertThat(outline(
                        "SELECT count(*) AS n FROM a WHERE ts < window_start() + 100ms GROUP BY TumblingWindow(ss, 1)"))
                .isEqualTo("""
                a [@ts]
                window_1(a) 1s
                filter_1(window_1 a) <(#0::DATETIME, +(start#1::DATETIME, 100ms))
                aggregate_1(filter_1 a) [] [count(true)] per 1s in #1
                select_1(aggregate_1 a) [#2]
                stdout(select_1 a) [n]
                """);
    }

    @Test
    void laterStepsUseTheWindowOfTheFirstJoin() {
        assertThat(outline("""
                SELECT count(*) AS n
                FROM a JOIN b USING (k) JOIN customers ON b.id = customers.id CROSS JOIN c
                GROUP BY HoppingWindow(ss, 2, 1)
                """)).isEqualTo("""
                a [@ts, k]
                b [@ts, k, id]
                customers [id]
                c [@ts]
                join_1(a, b) INNER window .. per 2s/1s [#1]=[#1]
                join_2(join_1 a+b, customers) INNER table 1 [#4]=[#0]
                join_3(join_2 a+b+customers, c) INNER window .. per 2s/1s in #5
                aggregate_1(join_3 a+b+customers+c) [] [count(true)] per 2s/1s in #8
                select_1(aggregate_1 a+b+customers+c) [#9]
                stdout(select_1 a+b+customers+c) [n]
                """);
    }

    @Test
    void joinThatNamesItsKindKeepsItUnderAWindow() {
        assertThat(outline("SELECT count(*) AS n FROM a JOIN b WITHIN 1s GROUP BY TumblingWindow(ss, 5)"))
                .isEqualTo("""
                a [@ts]
                b [@ts]
                join_1(a, b) INNER interval -1s..1s
                aggregate_1(join_1 a+b) [] [count(true)] per 5s
                select_1(aggregate_1 a+b) [#2]
                stdout(select_1 a+b) [n]
                """);
    }

    @Test
    void unmatchedTableRowsComeWithEachWindow() {
        assertThat(outline(
                        "SELECT customers.Name FROM a RIGHT JOIN customers USING (id) GROUP BY TumblingWindow(ss, 5)"))
                .isEqualTo("""
                a [@ts, id]
                customers [id, Name]
                join_1(a, customers) RIGHT table 1 per 5s [#1]=[#0]
                select_1(join_1 a+customers) [#3]
                stdout(select_1 a+customers) [Name]
                """);
    }

    @Test
    void windowEndsOfTwoAggregatesJoinByTime() {
        assertThat(outline("""
                CREATE VIEW v AS SELECT window_end() AS t, count(*) AS n FROM a GROUP BY TumblingWindow(ss, 1);
                SELECT x.n / y.n AS r FROM v x JOIN v y ON y.t = x.t - 1s
                """)).isEqualTo("""
                a [@ts]
                aggregate_1(a) [] [count(true)] per 1s
                join_1(aggregate_1 x, aggregate_1 y) INNER interval -1s..-1s
                select_1(join_1 x+y) [div(#1, #4)]
                stdout(select_1 x+y) [r]
                """);
    }
}
