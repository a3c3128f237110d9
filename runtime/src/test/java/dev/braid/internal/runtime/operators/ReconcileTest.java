package dev.braid.internal.runtime.operators;

import static dev.braid.internal.runtime.harness.Terms.BY_KEY;
import static dev.braid.internal.runtime.harness.Terms.SIX_BY_VALUE;
import static dev.braid.internal.runtime.harness.Terms.column;
import static dev.braid.internal.runtime.harness.Terms.datetime;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.Timeline;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReconcileTest {
    private static final Reconcile.Side ONE = new Reconcile.Side(BY_KEY, false, List.of());

    // The cells of a row of two inputs that have no aggregates.
    private static final int SECOND = Fact.WIDTH + 1;
    private static final int KEY = 2 * SECOND;
    private static final int STATUS = KEY + 1;
    private static final int DIFFERENCES = KEY + 2;

    private static Timeline comparing(Term first, Term second, Object tolerance) {
        Reconcile.Comparison comparison = new Reconcile.Comparison("value", List.of(first, second), tolerance);
        return Timeline.of(new Reconcile(List.of(ONE, ONE), List.of(comparison), false, Times.END))
                .showing(0, SECOND, STATUS, DIFFERENCES);
    }

    private static Timeline comparingValues(Object tolerance) {
        return comparing(column(Fact.VALUE), column(SECOND + Fact.VALUE), tolerance);
    }

    @Test
    void eachKeyGetsTheFirstStatusThatHolds() {
        comparingValues(null)
                .row("a1", 0, "same")
                .row("b1", 0, "same")
                .row("a2", 0, "differs")
                .row("b2", 0, "differs", 2L)
                .row("b3", 0, "lone")
                .row("a4", 0, "twice")
                .row("a5", 0, "twice")
                .row("a6", 0, null)
                .row("b6", 0, null)
                .end(
                        "a1 b1 matched []",
                        "a2 b2 mismatch [value]",
                        "- b3 missing []",
                        "a4 - duplicate []",
                        "a6 - no_key []",
                        "- b6 no_key []")
                .expectCounts("matched=2 unmatched=1 no_key=1 duplicate=1", "matched=2 unmatched=1 no_key=1")
                .expectStatuses(Map.of("matched", 1L, "mismatch", 1L, "missing", 1L, "duplicate", 1L, "no_key", 2L));
    }

    @Test
    void aToleranceIsInclusiveAndDecimalAndNullDiffersFromAValue() {
        comparingValues(new BigDecimal("0.01"))
                .row("a1", 0, 1L, 1.00)
                .row("b1", 0, 1L, 1.01)
                .row("a2", 0, 2L, 1.00)
                .row("b2", 0, 2L, new BigDecimal("1.011"))
                .row("a3", 0, 3L, 0L)
                .row("b3", 0, 3L, null)
                .row("a4", 0, 4L, null)
                .row("b4", 0, 4L, null)
                .end("a1 b1 matched []", "a2 b2 mismatch [value]", "a3 b3 mismatch [value]", "a4 b4 matched []");
    }

    @Test
    void aToleranceMayBeADuration() {
        comparing(datetime(column(Fact.TIME)), datetime(column(SECOND + Fact.TIME)), Duration.ofNanos(5))
                .row("a1", 10, 1L)
                .row("b1", 5, 1L)
                .row("a2", 10, 2L)
                .row("b2", 16, 2L)
                .end("a1 b1 matched []", "a2 b2 mismatch [value]");
    }

    @Test
    void aRowOnWhichAComparisonFailsIsSetAside() {
        comparing(SIX_BY_VALUE, column(SECOND + Fact.VALUE), null)
                .row("a1", 0, "k", 0L)
                .row("b1", 0, "k")
                .row("a2", 0, "alone", 0L)
                .end("- b1 missing []")
                .expectCounts("failed=2", "unmatched=1");
    }

    @Test
    void aRowOnWhichAKeyPartFailsIsSetAsideThoughAnEarlierPartIsNull() {
        Reconcile.Side side = new Reconcile.Side(List.of(BY_KEY.get(0), SIX_BY_VALUE), false, List.of());
        Timeline.of(new Reconcile(List.of(side, side), List.of(), false, Times.END))
                .showing(0, SECOND, STATUS)
                .row("a1", 0, null, 0L)
                .row("b1", 0, null, 2L)
                .end("- b1 no_key")
                .expectCounts("failed=1", "no_key=1");
    }

    @Test
    void lastGoesByPositionAndTheKeyIsSpelledAsTheFirstInputHasIt() {
        Timeline.of(new Reconcile(
                        List.of(ONE, new Reconcile.Side(BY_KEY, true, List.of())), List.of(), true, Times.END))
                .showing(SECOND, SECOND + Fact.WIDTH, KEY, STATUS)
                .row("b1", 9, 42L)
                .lateRow("b2", 1, "42")
                .row("a1", 5, new BigDecimal("42.0"))
                .end("b2 2 42.0 matched");
    }

    @Test
    void aGroupOpensAtItsEarliestRowAndClosesAfterItsDuration() {
        Timeline.of(new Reconcile(List.of(ONE, ONE), List.of(), false, 5))
                .showing(0, SECOND, STATUS, Timeline.ROW_TIME)
                .row("a1", 15, "k")
                .row("b1", 10, "k")
                .row("b2", 16, "k")
                .lateRow("a2", 1, "k")
                .watermark(15)
                .expectNothing()
                .watermark(16)
                .expect("a1 b1 matched @10")
                .expectOutputTime(11)
                .expectHeld(1)
                .end("- b2 missing @16")
                .expectRejects("a2 late");
    }
}
