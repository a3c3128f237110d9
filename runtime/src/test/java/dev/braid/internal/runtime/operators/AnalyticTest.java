package dev.braid.internal.runtime.operators;

import static dev.braid.internal.runtime.harness.Terms.BY_KEY;
import static dev.braid.internal.runtime.harness.Terms.SIX_BY_VALUE;
import static dev.braid.internal.runtime.harness.Terms.column;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.AnalyticCall;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.Timeline;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnalyticTest {
    private static final AnalyticCall PREVIOUS_ID = call(AnalyticCall.Function.LAG, column(Fact.ID));

    @Test
    void aRowWaitsUntilNoEarlierOneCanCome() {
        Timeline.of(new Operation.Analytic(BY_KEY, List.of(PREVIOUS_ID), true))
                .showing(Fact.ID, 4)
                .row("a1", 5, "x")
                .row("a2", 3, "x")
                .row("a3", 4, "y")
                .watermark(5)
                .expect("a2 -", "a3 -")
                .expectOutputTime(5)
                .lateRow("a4", 4, "x")
                .row("a5", 5, "x")
                .end("a1 a2", "a5 a1")
                .expectCounts("passed=4 late=1");
    }

    @Test
    void aRowOnWhichOneCallFailsIsRememberedByNone() {
        List<AnalyticCall> calls = List.of(PREVIOUS_ID, call(AnalyticCall.Function.LATEST, SIX_BY_VALUE));
        Timeline.of(new Operation.Analytic(List.of(), calls, false))
                .showing(Fact.ID, 4, 5)
                .row("a1", 9, "k", 2L)
                .expect("a1 - 3")
                .row("a2", 8, "k", 0L)
                .row("a3", 7, "k", null)
                .expect("a3 a1 3")
                .end()
                .expectRejects("a2 failed");
    }

    private static AnalyticCall call(AnalyticCall.Function function, Term value) {
        return new AnalyticCall(function, List.of(value), 1, true, null, function.label());
    }
}
