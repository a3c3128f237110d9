package dev.braid.internal.operators.support;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.function.Accumulator;
import dev.braid.internal.core.function.AggregateFunction;
import dev.braid.internal.core.function.FunctionLibrary;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates of one step, compiled. */
public final class AggregateCalls {
    private final List<AggregateCall> calls;
    private final List<AggregateFunction> functions = new ArrayList<>();
    private final List<Evaluator> arguments = new ArrayList<>();

    public AggregateCalls(List<AggregateCall> calls) {
        this(calls, CustomCode.NONE);
    }

    public AggregateCalls(List<AggregateCall> calls, CustomCode code) {
        this.calls = calls;
        for (AggregateCall call : calls) {
            if (call.argument().expression() instanceof Expression.Custom custom) {
                functions.add(code.aggregate(custom.name()));
                arguments.add(row -> row);
            } else {
                functions.add(function(call));
                arguments.add(Evaluators.compile(call.argument()));
            }
        }
    }

    public static boolean dependOnOrder(List<AggregateCall> calls) {
        return calls.stream()
                .anyMatch(call -> call.argument().expression() instanceof Expression.Custom
                        || function(call).dependsOnOrder());
    }

    public int size() {
        return calls.size();
    }

    public List<Accumulator> start() {
        List<Accumulator> accumulators = new ArrayList<>(size());
        for (int call = 0; call < size(); call++) {
            accumulators.add(functions
                    .get(call)
                    .start(calls.get(call).distinct(), calls.get(call).parameters()));
        }
        return accumulators;
    }

    /**
     * The value that the row gives to each call.
     *
     * @throws ValueException if any call cannot take it
     */
    public List<@Nullable Object> prepare(Row row) {
        List<@Nullable Object> values = new ArrayList<>(size());
        for (int call = 0; call < size(); call++) {
            Object argument = arguments.get(call).evaluate(row);
            try {
                values.add(functions.get(call).prepare(argument));
            } catch (ValueException e) {
                AggregateCall failed = calls.get(call);
                throw new ValueException(
                        failed.function() + "(" + failed.argument().text() + "): " + e.problem());
            }
        }
        return values;
    }

    public static void add(List<@Nullable Object> values, List<Accumulator> accumulators) {
        for (int call = 0; call < values.size(); call++) {
            accumulators.get(call).add(values.get(call));
        }
    }

    public static void addResults(List<Accumulator> accumulators, RowBuilder out) {
        for (Accumulator accumulator : accumulators) {
            out.addValue(accumulator.result());
        }
    }

    private static AggregateFunction function(AggregateCall call) {
        return FunctionLibrary.aggregate(call.function())
                .orElseThrow(
                        () -> new IllegalArgumentException("the plan calls an unknown aggregate: " + call.function()));
    }
}
