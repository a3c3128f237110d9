package dev.braid.internal.sql;

import static dev.braid.internal.sql.Scripts.outline;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectPlanTest {
    @Test
    void starOfSchemalessInputGoesStraightToTheSink() {
        assertThat(outline("SELECT * FROM plain")).isEqualTo("""
                plain [*]
                stdout(plain) document
                """);
    }

    @Test
    void scanListsOnlyTheFieldsUsed() {
        assertThat(outline("SELECT Name FROM customers WHERE ID > 1")).isEqualTo("""
                customers [id, Name]
                filter_1(customers) >(#0, 1)
                select_1(filter_1 customers) [#1]
                stdout(select_1 customers) [Name]
                """);
    }

    @Test
    void columnsComeAsSelectedAndAreNamedByTheirText() {
        assertThat(outline("SELECT z, y, z + 1, p.x->y FROM plain p")).isEqualTo("""
                plain [z, y, x]
                select_1(plain p) [#0, #1, +(#0, 1), ->(#2, 'y')]
                stdout(select_1 p) [z, y, z + 1, p.x->y]
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT newuuid() AS id, id AS copy FROM a",
                "SELECT *, newuuid() AS id, id AS copy FROM a",
                "SELECT id, id AS copy FROM (SELECT newuuid() AS id FROM a)",
                "SELECT newuuid() AS id, id AS copy FROM a UNION ALL SELECT v FROM b"
            })
    void varyingCallThatIsSelectedTwiceIsWorkedOutOnce(String query) {
        assertThat(outline(query)).containsOnlyOnce("newuuid(");
    }

    @Test
    void renamedColumnLeavesAnotherOfItsInputItsOwnName() {
        assertThat(outline("SELECT * FROM (SELECT v FROM a) l CROSS JOIN (SELECT v, w AS r_v FROM b) r"))
                .contains("[v, r_r_v, r_v]");
    }

    @Test
    void laterColumnOfOneNameTakesItsInputsAlias() {
        assertThat(outline("SELECT a.v, b.v, b.v FROM a JOIN b WITHIN 1s")).isEqualTo("""
                a [@ts, v]
                b [@ts, v]
                join_1(a, b) INNER interval -1s..1s
                select_1(join_1 a+b) [#1, #3, #3]
                stdout(select_1 a+b) [v, b_v, b_b_v]
                """);
    }

    @Test
    void aliasHidesItsColumnExceptInItsOwnExpression() {
        assertThat(outline("SELECT n * 2 AS n, n + 1 AS m, plain.n AS raw FROM plain WHERE m > 3"))
                .isEqualTo("""
                plain [n]
                filter_1(plain) >(+(*(#0, 2), 1), 3)
                select_1(filter_1 plain) [*(#0, 2), +(*(#0, 2), 1), #0]
                stdout(select_1 plain) [n, m, raw]
                """);
    }

    @Test
    void invisibleItemOnlyLendsItsAlias() {
        assertThat(outline("SELECT n + 1 AS m INVISIBLE, m * 2 AS o FROM plain"))
                .isEqualTo("""
                plain [n]
                select_1(plain) [*(+(#0, 1), 2)]
                stdout(select_1 plain) [o]
                """);
    }

    @Test
    void starCanLeaveOutAndReplaceKnownColumns() {
        assertThat(outline("SELECT * EXCEPT (address) REPLACE (upper(Name) AS name) FROM customers"))
                .isEqualTo("""
                customers [id, Name]
                select_1(customers) [#0, upper(#1)]
                stdout(select_1 customers) [id, Name]
                """);
    }

    @Test
    void starWithOtherItemsIsADocument() {
        assertThat(outline("SELECT * EXCEPT (x), n + 1 AS m FROM plain")).isEqualTo("""
                plain [n, *]
                select_1(plain) [{plain..#1 except [x], m: +(#0, 1)}]
                stdout(select_1 plain) document
                """);
    }

    @Test
    void divisionTruncatesOnlyStaticIntegers() {
        assertThat(outline("""
                CREATE STREAM d (i BIGINT, f FLOAT) WITH (DATASOURCE='d.jsonl');
                SELECT 9 / 2, (i + 1) / 2, f / 2, abs(i) / 2.0 FROM d
                """)).isEqualTo("""
                d [i:BIGINT, f:FLOAT]
                select_1(d) [div(9, 2), div(+(#0, 1), 2), /(#1, 2), /(abs(#0), 2.0)]
                stdout(select_1 d) [9 / 2, (i + 1) / 2, f / 2, abs(i) / 2.0]
                """);
    }

    @Test
    void viewIsPlannedOnceAndSharedWithOneScan() {
        assertThat(outline("""
                CREATE VIEW v AS SELECT * FROM plain WHERE n > 1;
                SELECT x FROM v;
                SELECT y FROM v;
                SELECT z FROM plain
                """)).isEqualTo("""
                plain [n, x, y, z]
                filter_1(plain) >(#0, 1)
                select_1(filter_1 v) [#1]
                select_2(filter_1 v) [#2]
                select_3(plain) [#3]
                stdout(select_1 v, select_2 v_2, select_3 plain) [x], [y], [z]
                """);
    }

    @Test
    void computedItemOfAViewIsEvaluatedEvenIfUnread() {
        assertThat(outline("SELECT k FROM (SELECT k, unread, 1 / n AS q FROM plain)"))
                .isEqualTo("""
                plain [k, n]
                select_1(plain) [#0, /(1, #1)]
                select_2(select_1 plain) [#0]
                stdout(select_2 plain) [k]
                """);
    }

    @Test
    void fieldIsReachedThroughAUnionWithoutTheWholeRecord() {
        assertThat(outline("""
                CREATE VIEW m AS SELECT * FROM a UNION ALL SELECT * FROM b;
                SELECT x.k, meta(source) AS s FROM m x
                """)).isEqualTo("""
                a [@ts, k?]
                b [@ts, k?]
                select_1(a) [#1]
                select_2(b) [#1]
                merge_1(select_1 a, select_2 b)
                select_3(merge_1 x) [#0, stream{0=a, 1=b}]
                stdout(select_3 x) [k, s]
                """);
    }

    @Test
    void unionCombinesColumnsByName() {
        assertThat(outline("SELECT x, y FROM a UNION ALL SELECT Y, z + 1 AS z FROM b"))
                .isEqualTo("""
                a [@ts, x, y]
                b [@ts, Y, z]
                select_1(a) [#1, #2, no field()]
                select_2(b) [no field(), #1, +(#2, 1)]
                merge_1(select_1 a, select_2 b)
                stdout(merge_1 a+b) [x, y, z]
                """);
    }

    @Test
    void unionOfKnownAndSchemalessInputsGivesDocuments() {
        assertThat(outline("SELECT * FROM customers UNION ALL SELECT * FROM plain"))
                .isEqualTo("""
                customers [id, Name, Address]
                plain [*]
                select_1(customers) [{id: #0, Name: #1, Address: #2}]
                merge_1(select_1 customers, plain)
                stdout(merge_1 customers+plain) document
                """);
    }

    @Test
    void unionInEventTimeOrderStreams() {
        assertThat(outline("SELECT * FROM a UNION ALL SELECT * FROM seconds ORDER BY ts LIMIT 3"))
                .isEqualTo("""
                a [@ts, *]
                seconds [@ts, *]
                select_1(a) [#1]
                select_2(seconds) [#1]
                ordered_merge_1(select_1 a, select_2 seconds)
                limit_1(ordered_merge_1 a+seconds) 3
                stdout(limit_1 a+seconds) document
                """);
    }

    @Test
    void unionInAnyOtherOrderIsSorted() {
        assertThat(outline("SELECT v FROM a UNION ALL SELECT v FROM b ORDER BY 1 DESC NULLS FIRST"))
                .isEqualTo("""
                a [@ts, v]
                b [@ts, v]
                select_1(a) [#1]
                select_2(b) [#1]
                merge_1(select_1 a, select_2 b)
                sort_1(merge_1 a+b) [#0 desc nulls first]
                stdout(sort_1 a+b) [v]
                """);
    }

    @Test
    void oneFiniteInputInTimeOrderIsSortedWhole() {
        assertThat(outline("SELECT v FROM a ORDER BY ts")).isEqualTo("""
                a [@ts, v]
                sort_1(a) [#0::DATETIME]
                select_1(sort_1 a) [#1]
                stdout(select_1 a) [v]
                """);
    }

    @Test
    void oneLiveInputInTimeOrderStreams() {
        assertThat(outline("SELECT v FROM live ORDER BY ts")).isEqualTo("""
                live [@ts, v]
                ordered_merge_1(live)
                select_1(ordered_merge_1 live) [#1]
                stdout(select_1 live) [v]
                """);
    }

    @Test
    void limitSortsWhereTheOrderIsNotFixed() {
        assertThat(outline("SELECT v FROM a UNION ALL SELECT v FROM b LIMIT 2")).isEqualTo("""
                a [@ts, v]
                b [@ts, v]
                select_1(a) [#1]
                select_2(b) [#1]
                merge_1(select_1 a, select_2 b)
                sort_1(merge_1 a+b) [] limit 2
                stdout(sort_1 a+b) [v]
                """);
    }

    @Test
    void distinctComesBeforeTheLimit() {
        assertThat(outline("SELECT DISTINCT k FROM plain LIMIT 2")).isEqualTo("""
                plain [k]
                deduplicate_1(plain) [#0] nulls match
                limit_1(deduplicate_1 plain) 2
                stdout(limit_1 plain) [k]
                """);
    }

    @Test
    void deduplicateWithoutEventTimeRemembersForEver() {
        assertThat(outline("""
                SELECT n FROM DEDUPLICATE(plain KEY (k) WITHIN 2h);
                SELECT n FROM DEDUPLICATE(a KEY (k) WITHIN 2h)
                """)).isEqualTo("""
                plain [k, n]
                deduplicate_1(plain) [#0]
                a [@ts, k, n]
                deduplicate_2(a) [#1] within 2h
                select_1(deduplicate_1 plain) [#1]
                select_2(deduplicate_2 a) [#2]
                stdout(select_1 plain, select_2 a) [n], [n]
                """);
    }

    @Test
    void eachSinkHasOneStepWithAnInputPerQuery() {
        assertThat(outline("""
                CREATE SINK out WITH (path='o.csv');
                INSERT INTO out SELECT x FROM plain;
                INSERT INTO out SELECT x AS y FROM plain
                """)).isEqualTo("""
                plain [x]
                out(plain, plain plain_2) [x], [y]
                """);
    }

    @Test
    void samePathIsOneSourceUnlessItsPropertiesDiffer() {
        assertThat(outline("""
                SELECT orders.x FROM 'in/orders.csv.gz';
                SELECT x FROM 'in/orders.csv.gz' o;
                SELECT x FROM 'in/orders.csv.gz' WITH (delimiter=';')
                """)).isEqualTo("""
                in/orders.csv.gz [x]
                in/orders.csv.gz#2 [x]
                stdout(in/orders.csv.gz orders, in/orders.csv.gz o, in/orders.csv.gz#2 orders_2) [x], [x], [x]
                """);
    }
}
