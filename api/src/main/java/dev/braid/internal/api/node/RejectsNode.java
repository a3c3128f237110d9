package dev.braid.internal.api.node;

import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.step.RejectReader;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.sql.relation.Traits;
import java.util.List;

/** The records of a stream that its source, or a step which reads it, has set aside. */
public final class RejectsNode extends Node {
    private final RejectReader.Maker maker;

    public RejectsNode(Node stream, RejectReader.Maker maker) {
        super(List.of(stream), null);
        this.maker = maker;
    }

    @Override
    Planned plan(Planner planner, List<Planned> plannedInputs) {
        String name = planner.name(this, "rejects");
        int lines = planner.add(name, new Operation.Rejects(List.of()), List.of(), Operation.Rejects.COLUMNS.size());
        planner.watchers().addRejectsStep(lines, inputs.get(0));

        Traits traits = plannedInputs.get(0).traits().withTiming(Traits.Timing.NO_TIMESTAMP);

        Planned input = new Planned(lines, "rejects", traits, null);
        Operation.Custom decode = new Operation.Custom("decode", "gives each reject its record", true);
        RejectReader reader = new RejectReader(maker, planner.carriers);
        return input.as(
                this, planner.add(this, planner.helperName(name, "records"), decode, input, Cells.WIDTH, reader));
    }
}
