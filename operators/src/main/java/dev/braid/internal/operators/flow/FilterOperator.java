package dev.braid.internal.operators.flow;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.row.Row;

/** Passes the rows for which a condition is true. */
public final class FilterOperator implements Operator {
    private final Context context;
    private final Evaluator condition;

    public FilterOperator(Operation.Filter filter, Context context) {
        this.context = context;
        this.condition = Evaluators.compile(filter.condition());
    }

    @Override
    public void onRow(int input, Row row) {
        boolean holds;
        try {
            holds = condition.test(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        context.count(input, holds ? Outcome.PASSED : Outcome.FILTERED);
        if (holds) {
            context.emit(row);
        }
    }
}
