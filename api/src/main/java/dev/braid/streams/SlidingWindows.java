package dev.braid.streams;

import dev.braid.internal.api.node.AggregateNode;
import dev.braid.internal.core.plan.WindowRule;
import java.time.Duration;

/**
 * For each key, a window that ends at each time at which it has a record, and includes both its ends. Windows close in
 * time order, and each record is kept for the time difference. The grace is as for {@link TimeWindows}.
 */
public final class SlidingWindows {
    final WindowRule rule;
    final long graceNanos;

    private SlidingWindows(long sizeNanos, long graceNanos) {
        this.rule = new WindowRule.Sliding(sizeNanos, 0, null, false, AggregateNode.Grouping.key());
        this.graceNanos = graceNanos;
    }

    public static SlidingWindows ofTimeDifferenceWithNoGrace(Duration timeDifference) {
        return ofTimeDifferenceAndGrace(timeDifference, Duration.ZERO);
    }

    public static SlidingWindows ofTimeDifferenceAndGrace(Duration timeDifference, Duration grace) {
        return new SlidingWindows(Spans.nanos(timeDifference, "time difference"), Spans.nanos(grace, "grace"));
    }
}
