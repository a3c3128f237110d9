package dev.braid.internal.runtime.operators;

import static dev.braid.internal.runtime.harness.Terms.SIX_BY_VALUE;
import static dev.braid.internal.runtime.harness.Terms.aggregate;
import static dev.braid.internal.runtime.harness.Terms.call;
import static dev.braid.internal.runtime.harness.Terms.column;
import static dev.braid.internal.runtime.harness.Terms.literal;

import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.DocumentPart;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.AnalyticCall;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.Timeline;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The steps behind {@code last_hit_count}, {@code changed_cols} and aggregates in {@code WHERE}. */
class RunningCallsTest {
    @Test
    void aConditionSeesItsOwnEarlierHits() {
        Term moreThanTheHits = call(">", SIX_BY_VALUE, column(Fact.WIDTH));
        Timeline.of(new Operation.Hits(moreThanTheHits, column(Fact.TIME)))
                .showing(Fact.ID, 4, 5, 6)
                .row("a1", 10, "k", 6L)
                .expect("a1 0 0 true")
                .row("a2", 20, "k", 6L)
                .expect("a2 1 10 false")
                .row("a3", 30, "k", 0L)
                .row("a4", 40, "k", 3L)
                .expect("a4 1 10 true")
                .row("a5", 50, "k", null)
                .expect("a5 2 40 false")
                .end()
                .expectRejects("a3 failed");
    }

    @Test
    void aWindowsRowsWaitForItsTotals() {
        List<AggregateCall> calls = List.of(aggregate("sum", Fact.VALUE));
        Timeline.of(new Operation.WindowTotals(Windowing.byTagIn(Fact.KEY), calls))
                .showing(Fact.ID, 4)
                .row("a1", 5, 1L, 2L)
                .row("a2", 5, 1L, "x")
                .row("a3", 5, 1L, 3L)
                .row("a4", 5, 2L, 7L)
                .watermark(5)
                .row("a5", 6, 3L, 1L)
                .watermark(6)
                .expect("a1 5", "a3 5", "a4 7")
                .expectHeld(1)
                .end("a5 1")
                .expectCounts("passed=4 failed=1");
    }

    @Test
    void changedColumnsAreRememberedByName() {
        Expression fields = new Expression.Document(List.of(
                new DocumentPart.Field("k", new Expression.Column(Fact.KEY), ""),
                new DocumentPart.Field("v", new Expression.Column(Fact.VALUE), "")));
        List<Term> arguments = List.of(new Term(fields, "*"), literal("c_"));
        AnalyticCall changes =
                new AnalyticCall(AnalyticCall.Function.CHANGED_COLS, arguments, 1, false, null, "changed_cols");
        Timeline.of(new Operation.Analytic(List.of(), List.of(changes), false))
                .showing(4)
                .row("a1", 1, "x", 1L)
                .expect("{c_k=x, c_v=1}")
                .row("a2", 2, "x", null)
                .expect("{c_v=null}")
                .row("a3", 3, "x", null)
                .expect("{}")
                .end();
    }
}
