package dev.braid.streams;

import dev.braid.internal.api.node.JoinNode;
import dev.braid.internal.api.record.Untyped;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Pairing.Closest;
import dev.braid.internal.core.plan.Pairing.Interval;
import dev.braid.internal.core.plan.Pairing.OneToOne;
import dev.braid.internal.core.plan.Pairing.SameWindow;
import dev.braid.internal.core.plan.Pairing.Unbounded;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.Times;
import java.time.Duration;

/**
 * Which records with equal keys a join takes as partners. Every bound includes its ends. Whatever the pairing, the set
 * of results does not depend on how the two streams interleave. It never changes.
 */
public sealed class Pairing<V, W> permits JoinWindows {
    final JoinNode.Rule rule;

    Pairing(JoinNode.Rule rule) {
        this.rule = rule;
    }

    /**
     * All whose times are at most so far apart. Each record is kept for that long. A pair comes out at once, or on finite
     * streams in time order.
     */
    public static Pairing<Object, Object> within(Duration span) {
        return new Pairing<>(new JoinNode.Rule(new Interval(Gap.within(Spans.nanos(span, "span")))));
    }

    /** As {@link #within}, for a right time minus left time from {@code least} to {@code most}, which may be negative. */
    public static Pairing<Object, Object> between(Duration least, Duration most) {
        return new Pairing<>(new JoinNode.Rule(new Interval(gap(least, most))));
    }

    /**
     * In time order, each record takes the earliest free record before it on the other side, at most so far back. A
     * record is kept while it is free, and a pair comes out once it is certain.
     */
    public static Pairing<Object, Object> oneToOne(Duration within) {
        return new Pairing<>(new JoinNode.Rule(new OneToOne(Gap.within(Spans.nanos(within, "span")))));
    }

    /** The same, for a right time minus left time from {@code least} to {@code most}. */
    public static Pairing<Object, Object> oneToOne(Duration least, Duration most) {
        return new Pairing<>(new JoinNode.Rule(new OneToOne(gap(least, most))));
    }

    /**
     * The last right record at or before the left one. It keeps each key's newest right record. Results come out in the
     * left's time order, once they are certain. It suits inner and left joins.
     */
    public static Pairing<Object, Object> asOf() {
        return closest(Closest.Direction.BACK, new Gap(Times.START, 0));
    }

    /** The same, at most so far back. */
    public static Pairing<Object, Object> asOf(Duration within) {
        return closest(Closest.Direction.BACK, new Gap(-Spans.nanos(within, "span"), 0));
    }

    /** As {@link #asOf}, for the first right record at or after the left one, which waits for up to so long. */
    public static Pairing<Object, Object> next(Duration within) {
        return closest(Closest.Direction.FORWARD, new Gap(0, Spans.nanos(within, "span")));
    }

    /** As {@link #asOf}, for the closest right record either way; of two that are equally close, the earlier. */
    public static Pairing<Object, Object> nearest(Duration within) {
        return closest(Closest.Direction.EITHER, Gap.within(Spans.nanos(within, "span")));
    }

    /** All in the same window. Records are kept until their last window closes, which is when its pairs come out. */
    public static Pairing<Object, Object> sameWindow(TimeWindows windows) {
        SameWindow same = new SameWindow(new Windowing(windows.grid(), Windowing.BY_TIME), Gap.ANY);
        return new Pairing<>(new JoinNode.Rule(same, windows.graceNanos, null, null));
    }

    /** All, whatever their times. It keeps every record. Pairs come out at once, and lone records at the end or drain. */
    public static Pairing<Object, Object> anyTime() {
        return new Pairing<>(new JoinNode.Rule(new Unbounded()));
    }

    /** Only those for which a test of the left and right values also holds. It is applied before the closest is chosen. */
    public final <L extends V, R extends W> Pairing<L, R> where(Predicate<L, R> condition) {
        Untyped.Condition added = Lambdas.of(condition);
        Untyped.Condition earlier = rule.condition();
        Untyped.Condition both =
                earlier == null ? added : (left, right) -> earlier.holds(left, right) && added.holds(left, right);
        return new Pairing<>(new JoinNode.Rule(rule.pairing(), rule.graceNanos(), both, null));
    }

    private static Pairing<Object, Object> closest(Closest.Direction direction, Gap gap) {
        return new Pairing<>(new JoinNode.Rule(new Closest(direction, gap)));
    }

    private static Gap gap(Duration least, Duration most) {
        if (least.compareTo(most) > 0) {
            throw new IllegalArgumentException(
                    "The least difference, " + least + ", is more than the most, " + most + ".");
        }
        return new Gap(least.toNanos(), most.toNanos());
    }
}
