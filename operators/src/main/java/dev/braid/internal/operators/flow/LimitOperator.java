package dev.braid.internal.operators.flow;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import java.util.Objects;

/** Passes the first rows to arrive, and counts the rest as filtered. */
public final class LimitOperator implements Operator {
    private final Context context;
    private final long limit;
    private final KeyedValue<Long> passed;
    private final Shelf expiry;

    public LimitOperator(Operation.Limit limit, Context context) {
        this.context = context;
        this.limit = limit.count();
        this.passed = context.value(KeyedValue.COUNTS);
        this.expiry = context.shelf(Shelf.Order.ARRIVAL, due -> passed.remove(Key.EMPTY));
    }

    @Override
    public void onRow(int input, Row row) {
        long count = Objects.requireNonNullElse(passed.get(Key.EMPTY), 0L);
        if (count >= limit) {
            context.count(input, Outcome.FILTERED);
            return;
        }
        if (count == 0) {
            expiry.hold(null, row, Times.END, 0);
        }
        passed.put(Key.EMPTY, count + 1);
        context.count(input, Outcome.PASSED);
        context.emit(row);
    }

    @Override
    public Key partition(int input, Row row) {
        return Key.EMPTY;
    }
}
