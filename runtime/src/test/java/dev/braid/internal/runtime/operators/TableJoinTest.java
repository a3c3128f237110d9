package dev.braid.internal.runtime.operators;

import static dev.braid.internal.core.plan.Join.Type.FULL;
import static dev.braid.internal.core.plan.Join.Type.INNER;
import static dev.braid.internal.runtime.harness.Terms.join;
import static dev.braid.internal.runtime.harness.Terms.tumbling;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.Timeline;
import org.junit.jupiter.api.Test;

class TableJoinTest {
    @Test
    void aStreamRowIsAnsweredAtOnceAndUnmatchedTableRowsAtTheEnd() {
        Timeline.of(join(FULL, new Pairing.Table(Join.RIGHT)))
                .tableRow("b1", "k")
                .tableRow("b2", "lone")
                .tableRow("b3", "k")
                .tableRow("b4", null)
                .watermark('b', Times.END)
                .row("a1", 10, "k")
                .expect("a1 b1", "a1 b3")
                .watermark('a', 10)
                .expectOutputTime(10)
                .lateRow("a2", 3, "other")
                .expect("a2 -")
                .expectHeld(4)
                .end("- b2", "- b4")
                .expectCounts("matched=1 unmatched=1", "matched=2 unmatched=1 no_key=1");
    }

    @Test
    void streamRowsWaitInTheirOrderUntilTheTableIsWhole() {
        Timeline.of(join(INNER, new Pairing.Table(Join.LEFT)))
                .showing(0, 4, Timeline.ROW_TIME)
                .row("b1", 20, "k")
                .tableRow("a1", "k")
                .row("b2", 10, "k")
                .watermark('b', 30)
                .expectNothing()
                .expectOutputTime(Times.START)
                .watermark('a', Times.END)
                .expect("a1 b1 @20", "a1 b2 @10")
                .end();
    }

    @Test
    void eachWindowWithRowsGivesTheTableRowsThatItDidNotMatch() {
        Timeline.of(join(FULL, new Pairing.TablePerWindow(Join.RIGHT, tumbling(10))))
                .showing(0, 4, Timeline.ROW_TIME)
                .tableRow("b1", "x")
                .tableRow("b2", "y")
                .watermark('b', Times.END)
                .row("a1", 3, "y")
                .row("a2", 45, "x")
                .watermark('a', 40)
                .expect("a1 b2 @3", "- b1 @9")
                .end("a2 b1 @45", "- b2 @49")
                .expectCounts("matched=2", "matched=2");
    }
}
