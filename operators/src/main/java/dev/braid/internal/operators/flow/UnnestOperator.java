package dev.braid.internal.operators.flow;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Gives a row for each element of an array. A row whose array is null or empty counts as filtered. */
public final class UnnestOperator implements Operator {
    private final Context context;
    private final Operation.Unnest unnest;
    private final Evaluator array;
    private final RowBuilder out = new RowBuilder();

    public UnnestOperator(Operation.Unnest unnest, Context context) {
        this.context = context;
        this.unnest = unnest;
        this.array = Evaluators.compile(unnest.array());
    }

    @Override
    public void onRow(int input, Row row) {
        List<?> elements;
        try {
            elements = elements(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        context.count(input, elements.isEmpty() ? Outcome.FILTERED : Outcome.PASSED);
        for (int index = 0; index < elements.size(); index++) {
            Object element = elements.get(index);
            out.restartFrom(row, row.width() + 1);
            out.stampRank(index);
            out.addCells(row, row.width());
            out.addValue(element instanceof Map ? element : Collections.singletonMap(unnest.name(), element));
            context.emit(out.finish());
        }
    }

    private List<?> elements(Row row) {
        Object value = array.evaluate(row);
        if (value == null) {
            return List.of();
        }
        if (value instanceof List<?> elements) {
            return elements;
        }
        throw new ValueException(
                "unnest(" + unnest.array().text() + "): " + Values.describe(value) + " is not an array");
    }
}
