package dev.braid.internal.runtime.operators;

import static dev.braid.internal.core.plan.Join.Type.FULL;
import static dev.braid.internal.core.plan.Join.Type.INNER;
import static dev.braid.internal.core.plan.Join.Type.LEFT;
import static dev.braid.internal.runtime.harness.Terms.BY_KEY;
import static dev.braid.internal.runtime.harness.Terms.LEFT_VALUE_REACHES_RIGHT;
import static dev.braid.internal.runtime.harness.Terms.SIX_BY_VALUE;
import static dev.braid.internal.runtime.harness.Terms.join;

import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.Timeline;
import java.util.List;
import org.junit.jupiter.api.Test;

class IntervalJoinTest {
    private static final Pairing WITHIN_5 = new Pairing.Interval(Gap.within(5));
    private static final Pairing ONE_TO_ONE = new Pairing.OneToOne(Gap.within(5));

    @Test
    void aMatchComesAtOnceAndBothBoundsAreIncluded() {
        Timeline.of(join(INNER, new Pairing.Interval(new Gap(-2, 5))))
                .showing(0, 4, Timeline.ROW_TIME)
                .row("a1", 10, "k")
                .row("b1", 7, "k")
                .expectNothing()
                .row("b2", 8, "k")
                .expect("a1 b2 @10")
                .row("b3", 15, "k")
                .expect("a1 b3 @10")
                .row("b4", 16, "k")
                .row("b5", 10, "other")
                .expectNothing()
                .row("a2", 11, "k")
                .expect("a2 b3 @11", "a2 b4 @11")
                .end()
                .expectCounts("matched=2", "matched=3 unmatched=2")
                .expectRejects("b1 unmatched", "b5 unmatched");
    }

    @Test
    void aRowIsUnmatchedOnlyOnceNoPartnerCanCome() {
        Timeline.of(join(FULL, WITHIN_5))
                .showing(0, 4, Timeline.ROW_TIME)
                .row("a1", 10, "k")
                .row("b1", 12, "other")
                .watermark('a', 100)
                .expectNothing()
                .watermark('b', 15)
                .expectNothing()
                .expectOutputTime(10)
                .watermark('b', 16)
                .expect("a1 - @10")
                .watermark('b', 18)
                .expect("- b1 @12")
                .expectHeld(0)
                .end()
                .expectRejects();
    }

    @Test
    void lateRowsAreSetAsideAndNullKeysMatchNothing() {
        Timeline.of(join(LEFT, WITHIN_5))
                .row("b1", 10, null)
                .row("b2", 10, "k")
                .row("a1", 10, null)
                .expect("a1 -")
                .lateRow("a2", 9, "k")
                .lateRow("a3", 9, null)
                .expectNothing()
                .end()
                .expectCounts("no_key=1 late=2", "unmatched=1 no_key=1")
                .expectRejects("b1 no_key", "a2 late", "a3 late", "b2 unmatched");
    }

    @Test
    void aRowWithAFailingPairCountsAsFailedUnlessItMatchesAnother() {
        Timeline.of(join(INNER, WITHIN_5, LEFT_VALUE_REACHES_RIGHT))
                .row("a1", 10, "k")
                .row("b1", 10, "k", 0L)
                .expectNothing()
                .row("b2", 11, "k")
                .expect("a1 b2")
                .end()
                .expectCounts("matched=1", "matched=1 failed=1")
                .expectWarning("division by zero");
    }

    @Test
    void aRowWhoseKeyFailsIsSetAside() {
        Timeline.of(new Join(INNER, WITHIN_5, List.of(SIX_BY_VALUE), BY_KEY, null))
                .row("b1", 10, 3L)
                .row("a1", 10, null, 0L)
                .expectRejects("a1 failed")
                .row("a2", 10, null, 2L)
                .expect("a2 b1")
                .end();
    }

    @Test
    void oneToOneTakesTheEarliestFreeRowOnceThatIsCertain() {
        Timeline.of(join(FULL, ONE_TO_ONE))
                .row("a2", 11, "k")
                .row("b1", 12, "k")
                .row("a1", 10, "k")
                .watermark(12)
                .expectNothing()
                .watermark(13)
                .expect("a1 b1")
                .watermark(16)
                .expectNothing()
                .watermark(17)
                .expect("a2 -")
                .end()
                .expectCounts("matched=1 unmatched=1", "matched=1");
    }

    @Test
    void oneToOnePairsRowsOfOneTimeByPosition() {
        Timeline.of(join(FULL, ONE_TO_ONE))
                .row("b1", 10, "k")
                .row("b2", 10, "k")
                .row("b3", 10, "k")
                .row("a1", 10, "k")
                .row("a2", 10, "k")
                .end("a1 b1", "a2 b2", "- b3");
    }

    @Test
    void anUnboundedJoinMatchesAtOnceEvenLateRowsAndGivesTheRestAtTheEnd() {
        Timeline.of(join(FULL, new Pairing.Unbounded()))
                .row("a1", 10, "k")
                .row("a2", 11, null)
                .row("b1", 12, "other")
                .watermark(1000)
                .expectNothing()
                .expectOutputTime(Times.START)
                .lateRow("b2", 5, "k")
                .expect("a1 b2")
                .end("a2 -", "- b1");
    }
}
