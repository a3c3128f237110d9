package dev.braid.internal.runtime;

import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.source.SourceNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which source to read. Tables come first; then always the source that is furthest behind in event time, which
 * keeps state the size of the time bound. Among finite sources the choice depends on their contents alone, so a job
 * gives the same bytes each time. Live sources take turns.
 */
final class Scheduler {
    private final List<SourceNode> running;
    private final BitSet feedsTable;
    private final BackPressure backPressure;
    private final Map<SourceNode, Long> lastTurns = new HashMap<>();
    private long turns;

    Scheduler(Plan plan, List<SourceNode> sources, BackPressure backPressure) {
        this.backPressure = backPressure;
        this.running = new ArrayList<>(sources);

        List<Input> tables = new ArrayList<>();
        for (Step step : plan.steps()) {
            for (int input = 0; input < step.inputs().size(); input++) {
                if (step.operation() instanceof Join join && join.pairing().isTable(input)) {
                    tables.add(step.inputs().get(input));
                }
            }
        }
        this.feedsTable = plan.upstreamOf(tables);
    }

    boolean isDone() {
        return running.isEmpty();
    }

    /** Lets the most urgent source send some rows. Returns false if none is ready. */
    boolean giveTurn(int mostRows) {
        SourceNode source = choose();
        if (source == null) {
            return false;
        }
        source.takeTurn(mostRows);
        lastTurns.put(source, ++turns);
        if (source.time() == Times.END) {
            running.remove(source);
        }
        return true;
    }

    /** A table is loaded whole even then, or the last rows would be joined to a part of it. */
    void drain(boolean finiteStreamsToo) {
        for (SourceNode source : running) {
            if (source.isLive()) {
                source.drain();
            } else if (finiteStreamsToo && !feedsTable.get(source.step())) {
                source.cutShort();
            }
        }
    }

    private @Nullable SourceNode choose() {
        backPressure.update();
        SourceNode chosen = null;
        for (SourceNode source : running) {
            if (!backPressure.holdsBack(source)
                    && source.isReady()
                    && (chosen == null || isMoreUrgent(source, chosen))) {
                chosen = source;
            }
        }
        return chosen;
    }

    private boolean isMoreUrgent(SourceNode source, SourceNode other) {
        boolean table = feedsTable.get(source.step());
        if (table != feedsTable.get(other.step())) {
            return table;
        }
        if (source.isLive() || other.isLive()) {
            // A busy feed that is behind would otherwise keep the rest waiting for ever.
            return lastTurns.getOrDefault(source, 0L) < lastTurns.getOrDefault(other, 0L);
        }
        return source.time() < other.time();
    }
}
