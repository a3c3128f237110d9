package dev.braid.internal.api.node;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.record.Untyped;
import dev.braid.internal.api.step.Keeper;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.time.Times;
import java.util.List;

/** Passes the first record with each identity. */
public final class DeduplicateNode extends Node {
    private final Untyped.Binary identity;
    private final long withinNanos;

    /** With {@code Times.END}, an identity is remembered for ever. */
    public DeduplicateNode(Node input, Untyped.Binary identity, long withinNanos) {
        super(List.of(input), null);
        this.identity = identity;
        this.withinNanos = withinNanos;
    }

    @Override
    Planned plan(Planner planner, List<Planned> plannedInputs) {
        Planned input = plannedInputs.get(0);
        String name = planner.name(this, "deduplicate");
        if (input.traits().live()) {
            if (withinNanos == Times.END) {
                throw new BraidException(
                        ErrorCode.NEEDS_BOUND,
                        name + " would remember every key of a live stream for ever.",
                        "Give it the time for which to remember one.");
            }
            Planned.requireTime(name, plannedInputs);
        }
        // It keeps no record, but each must reach the task that has its identity.
        Keeper.Extent extent = planner.isForTasks ? Keeper.Extent.ALL : Keeper.Extent.NOTHING;
        Keeper.Needs needs = new Keeper.Needs(extent, Keeper.Skipping.NONE, Keeper.Match.by(identity));
        Operation operation =
                new Operation.Deduplicate(Planner.key(), input.traits().timed() ? withinNanos : Times.END, false);
        return input.as(
                this, planner.add(name, operation, List.of(planner.keep(this, name, input, needs)), Cells.WIDTH));
    }
}
