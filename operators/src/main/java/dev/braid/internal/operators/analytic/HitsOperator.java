package dev.braid.internal.operators.analytic;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Arrays;
import java.util.List;

/** Tests a condition that can read how often, and when last, it has held. It must be given its rows in order. */
public final class HitsOperator implements Operator {
    private final Context context;
    private final Evaluator condition;
    private final Evaluator time;
    private final KeyedValue<List<?>> hits;
    private final Shelf expiry;
    private final RowBuilder tested = new RowBuilder();
    private final RowBuilder out = new RowBuilder();

    public HitsOperator(Operation.Hits operation, Context context) {
        this.context = context;
        this.condition = Evaluators.compile(operation.condition());
        this.time = Evaluators.compile(operation.time());
        this.hits = context.value(new CountAndTime());
        this.expiry = context.shelf(Shelf.Order.ARRIVAL, due -> hits.remove(Key.EMPTY));
    }

    @Override
    public void onRow(int input, Row row) {
        List<?> earlier = requireNonNullElse(hits.get(Key.EMPTY), List.of(0L, 0L));
        long count = (Long) earlier.get(0);
        tested.restartFrom(row, row.width() + 2);
        tested.addCells(row, row.width());
        tested.addLong(count);
        tested.addValue(earlier.get(1));
        Row withHits = tested.finish();
        boolean holds;
        try {
            holds = condition.test(withHits);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        if (holds) {
            remember(count, row);
        }
        out.restartFrom(withHits, withHits.width() + 1);
        out.addCells(withHits, withHits.width());
        out.addValue(holds);
        context.count(input, Outcome.PASSED);
        context.emit(out.finish());
    }

    private void remember(long earlierCount, Row row) {
        if (earlierCount == 0) {
            expiry.hold(Key.EMPTY, RowBuilder.emptyRow(), Times.END, 0);
        }
        hits.put(Key.EMPTY, Arrays.asList(earlierCount + 1, time.evaluate(row)));
    }

    @Override
    public Key partition(int input, Row row) {
        return Key.EMPTY;
    }

    private static final class CountAndTime implements KeyedValue.Codec<List<?>> {
        @Override
        public Object save(List<?> value) {
            return value;
        }

        @Override
        public List<?> restore(Object saved) {
            return Values.array(saved);
        }
    }
}
