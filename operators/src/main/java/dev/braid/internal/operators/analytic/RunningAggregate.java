package dev.braid.internal.operators.analytic;

import dev.braid.internal.core.function.Accumulator;
import dev.braid.internal.core.function.AggregateFunction;
import dev.braid.internal.core.value.Values;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.List;

/** For the {@code acc} functions. The row that starts a run is in it, and so is the row that ends it. */
final class RunningAggregate implements Memory {
    static final int VALUE = 0;
    static final int STARTS = 1;
    static final int ENDS = 2;

    private final AggregateFunction function;
    private Accumulator total;
    private boolean running;

    RunningAggregate(AggregateFunction function) {
        this.function = function;
        this.total = function.start(false, List.of());
    }

    @Override
    public void take(Row arguments, RowBuilder out) {
        running |= holds(arguments, STARTS);
        if (running) {
            total.add(arguments.value(VALUE));
        }
        out.addValue(total.result());
        if (holds(arguments, ENDS)) {
            running = false;
            total = function.start(false, List.of());
        }
    }

    @Override
    public void skip(RowBuilder out) {
        out.addValue(total.result());
    }

    private static boolean holds(Row arguments, int slot) {
        return arguments.value(slot) instanceof Boolean truth && truth;
    }

    @Override
    public List<?> save() {
        return List.of(running, total.save());
    }

    @Override
    public void restore(List<?> saved) {
        running = (Boolean) saved.get(0);
        total.restore(Values.array(saved.get(1)));
    }
}
