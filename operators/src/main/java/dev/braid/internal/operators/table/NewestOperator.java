package dev.braid.internal.operators.table;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import org.jspecify.annotations.Nullable;

/** Keeps each key's newest row, and gives them all at the end. The rows that they replace count as duplicates. */
public final class NewestOperator implements Operator {
    private final Context context;
    private final KeyReader keys;
    private final Shelf newest;

    public NewestOperator(Operation.Newest operation, Context context) {
        this.context = context;
        this.keys = new KeyReader(Evaluators.compileAll(operation.key()), false);
        Evaluator removal = operation.removal() == null ? null : Evaluators.compile(operation.removal());
        this.newest = context.shelf(Shelf.Order.TIME, due -> {
            boolean removed = removal != null && removal.test(due.row());
            context.count(0, removed ? Outcome.FILTERED : Outcome.PASSED);
            if (!removed) {
                context.emit(due.row());
            }
        });
    }

    @Override
    public void onRow(int input, Row row) {
        Key key = keyOrSetAside(keys, row, context);
        if (key == null) {
            return;
        }
        Shelf.Cursor present = newest.all(key);
        if (present.next()) {
            context.count(input, Outcome.DUPLICATE);
            if (Stamps.compareInTime(row, present.row()) < 0) {
                return;
            }
            present.release();
        }
        newest.hold(key, row, Times.END, 0);
    }

    static @Nullable Key keyOrSetAside(KeyReader keys, Row row, Context context) {
        Key key;
        try {
            key = keys.read(row);
        } catch (ValueException e) {
            context.setAside(0, row, Outcome.FAILED, e.problem());
            return null;
        }
        if (key == null) {
            context.setAside(0, row, Outcome.NO_KEY, "its key is null, so the table has no place for it");
        }
        return key;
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
