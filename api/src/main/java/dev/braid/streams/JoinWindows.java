package dev.braid.streams;

import dev.braid.internal.api.node.JoinNode;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Pairing.Interval;
import java.time.Duration;

/**
 * {@link Pairing#between}, as Kafka Streams spells it: each record is kept for as long as a partner can come, and a pair
 * comes out at once. The grace is the watermark of each source behind the join that has none of its own.
 */
public final class JoinWindows extends Pairing<Object, Object> {
    private final Gap gap;

    private JoinWindows(Gap gap, long graceNanos) {
        super(new JoinNode.Rule(new Interval(gap), graceNanos, null, null));
        this.gap = gap;
        if (gap.leastNanos() > gap.mostNanos()) {
            throw new IllegalArgumentException("The window ends before it starts.");
        }
    }

    /** A record is late if it is older than any that came before it in its partition. */
    public static JoinWindows ofTimeDifferenceWithNoGrace(Duration timeDifference) {
        return ofTimeDifferenceAndGrace(timeDifference, Duration.ZERO);
    }

    /** A record is late if it is older, by more than the grace, than one that came before it in its partition. */
    public static JoinWindows ofTimeDifferenceAndGrace(Duration timeDifference, Duration grace) {
        return new JoinWindows(Gap.within(Spans.nanos(timeDifference, "time difference")), Spans.nanos(grace, "grace"));
    }

    /** How long before the left record the right one may be. */
    public JoinWindows before(Duration timeDifference) {
        return new JoinWindows(new Gap(-timeDifference.toNanos(), gap.mostNanos()), rule.graceNanos());
    }

    /** How long after the left record the right one may be. */
    public JoinWindows after(Duration timeDifference) {
        return new JoinWindows(new Gap(gap.leastNanos(), timeDifference.toNanos()), rule.graceNanos());
    }
}
