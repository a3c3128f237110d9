package dev.braid.streams;

import dev.braid.internal.api.node.AggregateNode;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.time.Times;
import java.time.Duration;
import java.time.ZoneOffset;

/**
 * For each key, runs of records that follow one another by at most a gap. A session reaches from its first record to its
 * last, which are all kept until it closes, a gap after that. The grace is as for {@link TimeWindows}.
 */
public final class SessionWindows {
    final WindowRule rule;
    final long graceNanos;

    private SessionWindows(long gapNanos, long graceNanos) {
        this.rule = new WindowRule.Session(Times.END, gapNanos, ZoneOffset.UTC, false, AggregateNode.Grouping.key());
        this.graceNanos = graceNanos;
    }

    public static SessionWindows ofInactivityGapWithNoGrace(Duration gap) {
        return ofInactivityGapAndGrace(gap, Duration.ZERO);
    }

    public static SessionWindows ofInactivityGapAndGrace(Duration gap, Duration grace) {
        return new SessionWindows(Spans.positiveNanos(gap, "gap"), Spans.nanos(grace, "grace"));
    }
}
