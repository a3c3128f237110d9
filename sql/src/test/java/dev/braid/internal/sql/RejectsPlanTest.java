package dev.braid.internal.sql;

import static dev.braid.internal.sql.Scripts.outline;
import static dev.braid.internal.sql.Scripts.outlineWithRejects;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RejectsPlanTest {
    @Test
    void onlyStepsThatCanSetRowsAsideShowThem() {
        assertThat(outlineWithRejects("SELECT a.v + 1 AS w FROM a JOIN customers USING (id) LIMIT 1"))
                .isEqualTo("""
                a [@ts, id, v, *]
                customers [id, Name, Address]
                join_1(a shows #3, customers shows {id: #0, Name: #1, Address: #2}) INNER table 1 [#1]=[#0]
                limit_1(join_1 a+customers) 1
                select_1(limit_1 a+customers shows {a..#3, Name: #5, Address: #6}) [+(#2, 1)]
                stdout(select_1 a+customers) [w]
                """);
    }

    @Test
    void orderedMergeShowsItsLateRows() {
        assertThat(outlineWithRejects("SELECT ts FROM a UNION ALL SELECT ts FROM b ORDER BY ts"))
                .isEqualTo("""
                a [@ts]
                b [@ts]
                ordered_merge_1(a shows {ts: #0}, b shows {ts: #0})
                stdout(ordered_merge_1 a+b) [ts]
                """);
    }

    @Test
    void streamWatchesItsInputAndTheScanBehindIt() {
        assertThat(outline("SELECT position FROM REJECTS(x); SELECT x.v FROM a x JOIN b WITHIN 1s"))
                .isEqualTo("""
                rejects_1 watches 1.0, 3.0
                a [@ts, v, *]
                b [@ts]
                join_1(a x shows #2, b) INNER interval -1s..1s
                select_1(rejects_1 rejects) [#2]
                select_2(join_1 x+b) [#1]
                stdout(select_1 rejects, select_2 x+b) [position], [v]
                """);
    }

    @Test
    void streamDoesNotWatchWhatItFeeds() {
        assertThat(outline("SELECT r.reason FROM REJECTS(a) r JOIN a ON r.detail = a.k"))
                .isEqualTo("""
                a [@ts, k]
                rejects_1 watches 0.0
                join_1(rejects_1 r, a) INNER unbounded [#4]=[#1]
                select_1(join_1 r+a) [#0]
                stdout(select_1 r+a) [reason]
                """);
    }

    @Test
    void twoStreamsDoNotWatchEachOther() {
        assertThat(outline("""
                SELECT input FROM REJECTS(x) y WHERE detail = 'd';
                SELECT input FROM REJECTS(y) x WHERE detail = 'd';
                SELECT v FROM a x;
                SELECT v FROM b y
                """)).isEqualTo("""
                rejects_1 watches 3.0, 4.0
                filter_1(rejects_1 y) =(#4, 'd')
                rejects_2 watches 5.0
                filter_2(rejects_2 x shows {reason: #0, input: #1, position: #2, record: #3, detail: #4}) =(#4, 'd')
                a [@ts, v]
                b [@ts, v]
                select_1(filter_1 y) [#1]
                select_2(filter_2 x) [#1]
                select_3(a x) [#1]
                select_4(b y) [#1]
                stdout(select_1 y, select_2 x, select_3 x_2, select_4 y_2) [input], [input], [v], [v]
                """);
    }
}
