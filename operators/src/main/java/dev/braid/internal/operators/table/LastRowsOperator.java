package dev.braid.internal.operators.table;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Retractions;
import dev.braid.row.Row;
import java.util.Objects;

/**
 * Keeps the last rows to arrive. In a table that changes, a row passes as it enters and is retracted as it leaves; in one
 * that is loaded whole, those that are pushed out count as filtered, and the rest pass at the end.
 */
public final class LastRowsOperator implements Operator {
    private final Context context;
    private final long most;
    private final boolean changing;
    private final KeyedValue<Long> size;
    private final Shelf rows;

    public LastRowsOperator(Operation.LastRows operation, Context context) {
        this.context = context;
        this.most = operation.count();
        this.changing = operation.changing();
        this.size = context.value(KeyedValue.COUNTS);
        this.rows = context.shelf(Shelf.Order.ARRIVAL, due -> {
            if (!changing) {
                pass(due.row());
            }
        });
    }

    @Override
    public void onRow(int input, Row row) {
        Shelf.Cursor oldest = rows.all(Key.EMPTY);
        if (size() == most && oldest.next()) {
            remove(oldest);
        }
        rows.hold(Key.EMPTY, row, Times.END, 0);
        size.put(Key.EMPTY, size() + 1);
        if (changing) {
            pass(row);
        }
    }

    @Override
    public void onRetraction(int input, Row row) {
        Shelf.Cursor held = Retractions.find(rows, Key.EMPTY, row);
        if (held != null) {
            remove(held);
        }
    }

    private void pass(Row row) {
        context.count(0, Outcome.PASSED);
        context.emit(row);
    }

    private void remove(Shelf.Cursor held) {
        if (changing) {
            context.retract(held.row());
        } else {
            context.count(0, Outcome.FILTERED);
        }
        held.release();
        size.put(Key.EMPTY, size() - 1);
    }

    private long size() {
        return Objects.requireNonNullElse(size.get(Key.EMPTY), 0L);
    }

    @Override
    public void onInputEnd() {
        size.remove(Key.EMPTY);
    }

    @Override
    public Key partition(int input, Row row) {
        return Key.EMPTY;
    }

    @Override
    public long outputTime(long clock) {
        return Times.onlyAtEnd(clock);
    }
}
