package dev.braid.internal.runtime;

import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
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
    private final Map<SourceNode, Long> lastTurns = new HashMap<>();
    private long turns;

    Scheduler(Plan plan, List<SourceNode> sources) {
        this.running = new ArrayList<>(sources);

        List<Input> tables = new ArrayList<>();
        for (Step step : plan.steps()) {
            if (step.operation() instanceof Join join) {
                if (join.pairing() instanceof Pairing.Table table) {
                    tables.add(step.inputs().get(table.tableInput()));
                } else if (join.pairing() instanceof Pairing.TablePerWindow table) {
                    tables.add(step.inputs().get(table.tableInput()));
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

    void drain() {
        running.forEach(SourceNode::drain);
    }

    private @Nullable SourceNode choose() {
        SourceNode chosen = null;
        for (SourceNode source : running) {
            if (source.isReady() && (chosen == null || isMoreUrgent(source, chosen))) {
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
