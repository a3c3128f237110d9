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
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which source to read. Tables come first; then always the source that is furthest behind in event time, which
 * keeps state the size of the time bound. Among finite sources the choice depends on their contents alone, so a job
 * gives the same bytes each time.
 */
final class Scheduler {
    private final List<SourceNode> running;
    private final BitSet feedsTable;
    private final Semaphore liveInput;

    Scheduler(Plan plan, List<SourceNode> sources, Semaphore liveInput) {
        this.running = new ArrayList<>(sources);
        this.liveInput = liveInput;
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

    /** Runs until every source has ended. */
    void run(int rowsPerTurn, Runnable beforeWaiting) {
        while (!running.isEmpty()) {
            int unused = liveInput.drainPermits();
            SourceNode source = choose();
            if (source == null) {
                beforeWaiting.run();
                liveInput.acquireUninterruptibly();
                continue;
            }
            source.takeTurn(rowsPerTurn);
            if (source.time() == Times.END) {
                running.remove(source);
            }
        }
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
        return table != feedsTable.get(other.step()) ? table : source.time() < other.time();
    }
}
