package dev.braid.internal.api.node;

import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.step.Keeper;
import dev.braid.internal.core.plan.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every record of several streams, as they come or in event-time order. */
public final class MergeNode extends Node {
    private final boolean ordered;

    /** Whether the user sees it as one source, whose rejects then have those of each input. */
    final boolean isOneSource;

    public MergeNode(List<Node> inputs, @Nullable String name, boolean ordered) {
        this(inputs, name, ordered, false);
    }

    private MergeNode(List<Node> inputs, @Nullable String name, boolean ordered, boolean isOneSource) {
        super(inputs, name);
        this.ordered = ordered;
        this.isOneSource = isOneSource;
    }

    public static MergeNode ofTopics(List<Node> sources) {
        return new MergeNode(sources, null, false, true);
    }

    @Override
    Planned plan(Planner planner, List<Planned> plannedInputs) {
        Operation union = new Operation.Union(ordered);
        String name = planner.name(this, union.kind());
        List<Planned> rows = plannedInputs;
        if (ordered) {
            Planned.requireTime(name, plannedInputs);
        }
        if (ordered || planner.isForTasks) {
            Keeper.Needs needs = new Keeper.Needs(Keeper.Extent.ALL, Keeper.Skipping.NONE, Keeper.Match.NOTHING);
            rows = rows.stream()
                    .map(input -> planner.keep(this, name, input, needs))
                    .toList();
        }
        Planned all = rows.stream()
                .reduce((first, second) -> first.and(second, false))
                .orElseThrow();
        return all.as(this, planner.add(name, union, rows, Cells.WIDTH));
    }
}
