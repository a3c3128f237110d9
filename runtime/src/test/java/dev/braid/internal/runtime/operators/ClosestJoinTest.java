package dev.braid.internal.runtime.operators;

import static dev.braid.internal.core.plan.Join.Type.INNER;
import static dev.braid.internal.core.plan.Join.Type.LEFT;
import static dev.braid.internal.core.plan.Pairing.Closest.Direction.BACK;
import static dev.braid.internal.core.plan.Pairing.Closest.Direction.EITHER;
import static dev.braid.internal.core.plan.Pairing.Closest.Direction.FORWARD;
import static dev.braid.internal.runtime.harness.Terms.LEFT_VALUE_REACHES_RIGHT;
import static dev.braid.internal.runtime.harness.Terms.column;
import static dev.braid.internal.runtime.harness.Terms.datetime;
import static dev.braid.internal.runtime.harness.Terms.join;

import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.Timeline;
import org.junit.jupiter.api.Test;

class ClosestJoinTest {
    private static final Pairing AT_OR_BEFORE = new Pairing.Closest(BACK, new Gap(Times.START, 0));
    private static final Pairing NEAREST = new Pairing.Closest(EITHER, Gap.within(5));

    @Test
    void asOfWaitsUntilNoCloserRowCanComeAndKeepsLeftTimeOrder() {
        Timeline.of(join(LEFT, AT_OR_BEFORE))
                .row("b1", 5, "k")
                .row("a3", 12, "k")
                .row("a2", 10, "k")
                .row("a1", 4, "k")
                .watermark(10)
                .expect("a1 -")
                .row("b2", 10, "k")
                .row("b3", 10, "k")
                .watermark(13)
                .expect("a2 b3", "a3 b3")
                .expectOutputTime(13)
                .end()
                .expectCounts("matched=2 unmatched=1", "matched=1 unmatched=2");
    }

    @Test
    void aStrictBoundLeavesOutTheSameInstant() {
        Timeline.of(join(INNER, new Pairing.Closest(BACK, new Gap(Times.START, -1))))
                .row("b1", 9, "k")
                .row("b2", 10, "k")
                .row("a1", 10, "k")
                .end("a1 b1");
    }

    @Test
    void lookingForwardTakesTheFirstOfATieOnceTheBoundHasPassed() {
        Timeline.of(join(LEFT, new Pairing.Closest(FORWARD, new Gap(0, 5))))
                .row("a1", 10, "k")
                .row("b1", 12, "k")
                .row("b2", 12, "k")
                .row("a2", 13, "k")
                .row("b3", 19, "k")
                .watermark(15)
                .expectNothing()
                .watermark(16)
                .expect("a1 b1")
                .end("a2 -");
    }

    @Test
    void nearestPrefersTheEarlierOfTwoEquallyClose() {
        Timeline.of(join(INNER, NEAREST))
                .row("b1", 8, "k")
                .row("b2", 8, "k")
                .row("b3", 12, "k")
                .row("b4", 12, "k")
                .row("a1", 10, "k")
                .row("a2", 11, "k")
                .row("a3", 12, "k")
                .row("a4", 18, "k")
                .end("a1 b2", "a2 b3", "a3 b4");
    }

    @Test
    void aConditionNarrowsTheCandidatesFirst() {
        Timeline.of(join(INNER, AT_OR_BEFORE, LEFT_VALUE_REACHES_RIGHT))
                .row("b1", 1, "k", 2L)
                .watermark(5)
                .row("b2", 5, "k", 9L)
                .watermark(8)
                .row("b3", 8, "k", 9L)
                .row("a1", 10, "k", 3L)
                .end("a1 b1");
    }

    @Test
    void nearestNeverTriesARowThatIsFurtherThanThePartner() {
        Timeline.of(join(INNER, NEAREST, LEFT_VALUE_REACHES_RIGHT))
                .row("b1", 6, "k", 0L)
                .row("a1", 10, "k")
                .row("b2", 11, "k")
                .row("b3", 14, "k", 0L)
                .end("a1 b2")
                .expectCounts("matched=1", "matched=1 unmatched=2");
    }

    @Test
    void anAnchorMovesTheTimeThatIsMeasuredFrom() {
        Pairing fromValue =
                new Pairing.Closest(BACK, new Gap(Times.START, 0), datetime(column(Fact.VALUE)), new Gap(0, 5));
        Timeline.of(join(LEFT, fromValue))
                .row("a1", 10, "k", 14L)
                .row("a2", 10, "k", null)
                .row("b1", 9, "k")
                .row("b2", 13, "k")
                .row("b3", 15, "k")
                .watermark(15)
                .expectNothing()
                .watermark(16)
                .expect("a1 b2", "a2 -")
                .end()
                .expectCounts("matched=1 no_key=1", "matched=1 unmatched=2");
    }
}
