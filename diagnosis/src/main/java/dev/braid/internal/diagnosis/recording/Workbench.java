package dev.braid.internal.diagnosis.recording;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.runtime.flow.CountingContext;
import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.internal.runtime.flow.OperatorNode;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.internal.runtime.state.MemoryBudget;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs an operator apart from any job, in the same kind of node as a job would. */
public final class Workbench {
    private static final String CUSTOM = "custom";

    private final Plan plan;
    private final Positions positions;

    public Workbench(Plan plan, Positions positions) {
        this.plan = plan;
        this.positions = positions;
    }

    public String position(Row row) {
        return positions.of(row);
    }

    /** A node that does an operation on the inputs of a step, and lends each row that it gives to {@code onward}. */
    public OperatorNode node(Step step, Operation operation, CustomCode code, Consumer<Row> onward) {
        List<Ledger> ledgers = new ArrayList<>();
        step.inputs().forEach(input -> ledgers.add(new Ledger(input.alias(), ledgers.size(), null, positions)));
        Outlet outlet = new Outlet();
        outlet.connect(
                new Receiver() {
                    @Override
                    public void accept(int input, Row row) {
                        onward.accept(row);
                    }

                    @Override
                    public void advance(int input, long time) {}
                },
                0);
        Step changed = new Step(CUSTOM, operation, step.inputs(), step.width());
        return new OperatorNode(
                plan,
                new CountingContext.Wiring(changed, ledgers, outlet, positions, warning -> {}, code),
                MemoryBudget.unlimited());
    }

    /** The same for an operator that no plan would have as it is. */
    public OperatorNode node(Step step, Function<Context, Operator> maker, Consumer<Row> onward) {
        CustomCode code = new CustomCode(Map.of(CUSTOM, maker), Map.of(), Map.of(), Map.of());
        return node(step, new Operation.Custom(CUSTOM, "", true), code, onward);
    }
}
