package dev.braid.internal.runtime;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.flow.OperatorNode;
import dev.braid.internal.runtime.sink.SinkNode;
import dev.braid.internal.runtime.source.SourceNode;
import java.time.Clock;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** What a job with live sources does between turns: lets time pass, shows its rows, and sleeps when nothing comes. */
final class Pacemaker {
    /** The longest that a row may wait in a sink's batch while the job is busy. */
    private static final long FLUSH_NANOS = 2 * Times.NANOS_PER_MILLI;

    /** A step's clock can jump, as at a window's edge, so the time until a row is due is only an estimate. */
    private static final long LONGEST_NAP_NANOS = 100 * Times.NANOS_PER_MILLI;

    private final Graph graph;
    private final Advisor advisor;
    private final Clock clock;
    private final Semaphore wakeUps;
    private long lastBeat;

    Pacemaker(Graph graph, Advisor advisor, Clock clock, Semaphore wakeUps) {
        this.graph = graph;
        this.advisor = advisor;
        this.clock = clock;
        this.wakeUps = wakeUps;
    }

    /** Called after each turn. */
    void keepUp() {
        long now = Times.of(clock.instant());
        if (Math.abs(now - lastBeat) >= FLUSH_NANOS) {
            beat(now);
        }
    }

    /** Called when no source is ready. With nothing held, it sleeps until one is. */
    void rest() {
        beat(Times.of(clock.instant()));
        long untilDue = Times.END;
        for (OperatorNode node : graph.operatorsByStep.values()) {
            untilDue = Math.min(untilDue, Times.minus(node.firstDue(), node.now()));
        }
        try {
            if (holdsNothingTimed()) {
                wakeUps.acquire();
            } else {
                long nap = graph.sources.stream().anyMatch(SourceNode::followsWallClock) ? untilDue : Times.END;
                boolean unused = wakeUps.tryAcquire(
                        Math.min(LONGEST_NAP_NANOS, Math.max(Times.NANOS_PER_MILLI, nap)), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the job was interrupted", e);
        }
    }

    private boolean holdsNothingTimed() {
        return graph.operatorsByStep.values().stream().allMatch(node -> node.firstDue() == Times.END);
    }

    private void beat(long now) {
        lastBeat = now;
        graph.sources.forEach(SourceNode::letTimePass);
        graph.outputs.forEach(SinkNode::flush);
        advisor.watch(now);
    }
}
