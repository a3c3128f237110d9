package dev.braid.internal.operators.table;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** Keeps each key's newest row of a live input. A row passes as it enters the table, and is retracted as it leaves. */
public final class ChangingNewestOperator implements Operator {
    private final Context context;
    private final KeyReader keys;
    private final @Nullable Evaluator removal;
    private final Shelf newest;

    public ChangingNewestOperator(Operation.Newest operation, Context context) {
        this.context = context;
        this.keys = new KeyReader(Evaluators.compileAll(operation.key()), false);
        this.removal = operation.removal() == null ? null : Evaluators.compile(operation.removal());
        this.newest = context.shelf(Shelf.Order.ARRIVAL, due -> {});
    }

    @Override
    public void onRow(int input, Row row) {
        Key key = NewestOperator.keyOrSetAside(keys, row, context);
        if (key == null) {
            return;
        }
        Shelf.Cursor present = newest.all(key);
        if (present.next()) {
            if (row.time() < present.row().time()) {
                context.count(input, Outcome.DUPLICATE);
                return;
            }
            context.retract(present.row());
            present.release();
        }
        if (removal != null && removal.test(row)) {
            context.count(input, Outcome.FILTERED);
            return;
        }
        newest.hold(key, row, Times.END, 0);
        context.count(input, Outcome.PASSED);
        context.emit(row);
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return Admission.keyOrNull(keys, row);
    }

    @Override
    public long outputTime(long clock) {
        return Times.onlyAtEnd(clock);
    }
}
