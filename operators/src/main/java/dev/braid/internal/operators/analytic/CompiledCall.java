package dev.braid.internal.operators.analytic;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.function.AggregateFunction;
import dev.braid.internal.core.function.FunctionLibrary;
import dev.braid.internal.core.plan.AnalyticCall;
import dev.braid.internal.core.value.ValueException;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One analytic call, ready to read rows. */
final class CompiledCall {
    private final AnalyticCall call;
    private final List<Evaluator> arguments;
    private final @Nullable Evaluator when;
    private final @Nullable AggregateFunction aggregate;
    private final RowBuilder read = new RowBuilder();

    CompiledCall(AnalyticCall call) {
        this.call = call;
        this.arguments = Evaluators.compileAll(call.arguments());
        this.when = call.when() == null ? null : Evaluators.compile(call.when());
        this.aggregate = switch (call.function()) {
            case LATEST, LAG, HAD_CHANGED, CHANGED_COL, ROW_NUMBER, CHANGED_COLS -> null;
            case ACC_SUM, ACC_AVG, ACC_MIN, ACC_MAX, ACC_COUNT ->
                FunctionLibrary.aggregate(call.function().aggregate()).orElseThrow();
        };
    }

    Memory newMemory() {
        return switch (call.function()) {
            case LATEST -> new EarlierValues(1, true, true);
            case LAG -> new EarlierValues(call.distance(), call.ignoreNull(), false);
            case HAD_CHANGED -> new Changes(arguments.size(), call.ignoreNull(), false);
            case CHANGED_COL -> new Changes(1, call.ignoreNull(), true);
            case ROW_NUMBER -> new RowNumbers();
            case CHANGED_COLS -> new ChangedColumns(call.ignoreNull());
            case ACC_SUM, ACC_AVG, ACC_MIN, ACC_MAX, ACC_COUNT -> new RunningAggregate(requireNonNull(aggregate));
        };
    }

    /**
     * The row's arguments, lent until the next are read; null if the row is not to be remembered.
     *
     * @throws ValueException if the call cannot take the row
     */
    @Nullable
    Row read(Row row) {
        if (when != null && !when.test(row)) {
            return null;
        }
        read.restart(arguments.size(), Row.NO_TIME, false);
        if (aggregate == null) {
            for (Evaluator argument : arguments) {
                argument.write(row, read);
            }
        } else {
            read.addValue(
                    prepare(aggregate, arguments.get(RunningAggregate.VALUE).evaluate(row)));
            read.addValue(arguments.get(RunningAggregate.STARTS).test(row));
            read.addValue(arguments.get(RunningAggregate.ENDS).test(row));
        }
        return read.finish();
    }

    private @Nullable Object prepare(AggregateFunction function, @Nullable Object value) {
        try {
            return function.prepare(value);
        } catch (ValueException e) {
            throw new ValueException(call.text() + ": " + e.problem());
        }
    }
}
