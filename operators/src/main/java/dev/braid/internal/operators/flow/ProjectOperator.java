package dev.braid.internal.operators.flow;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;

/** Computes new cells for each row, and keeps its time, lateness and stamp. */
public final class ProjectOperator implements Operator {
    private final Context context;
    private final Evaluator[] cells;
    private final RowBuilder out = new RowBuilder();

    public ProjectOperator(Operation.Project project, Context context) {
        this.context = context;
        this.cells = Evaluators.compileAll(project.cells()).toArray(new Evaluator[0]);
    }

    @Override
    public void onRow(int input, Row row) {
        Row projected;
        try {
            projected = project(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        context.count(input, Outcome.PASSED);
        context.emit(projected);
    }

    /** A planner puts only cells that cannot fail between a table and its join. */
    @Override
    public void onRetraction(int input, Row row) {
        context.retract(project(row));
    }

    private Row project(Row row) {
        out.restartFrom(row, cells.length);
        for (Evaluator cell : cells) {
            cell.write(row, out);
        }
        return out.finish();
    }
}
