package dev.braid.internal.operators.join;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * Looks each stream row up in a table. A runtime should finish the table first; stream rows that come before it has,
 * as they must when one source feeds both, wait in their order. A table that changes is met as it stands.
 */
final class TableJoin implements Operator {
    /** The clock's least value once the table is whole. */
    private static final long LOADED = Times.START + 1;

    private final Context context;
    private final PairMatcher matcher;
    private final int tableInput;
    private final int streamInput;
    private final Shelf waiting;
    private final TableRows table;

    TableJoin(Join join, int tableInput, boolean changing, JoinShape shape, Context context) {
        this.context = context;
        this.matcher = new PairMatcher(join, JoinedRows.ofTable(shape, tableInput, null), context);
        this.tableInput = tableInput;
        this.streamInput = PairMatcher.other(tableInput);
        this.waiting = context.queue(Shelf.Order.ARRIVAL, due -> lookUp(due.row()));
        this.table = new TableRows(
                context,
                tableInput,
                changing,
                (row, marks) -> matcher.settle(tableInput, row, marks),
                (row, marks) -> matcher.countLeftOut(tableInput, row, marks));
    }

    @Override
    public void onRow(int input, Row row) {
        if (input == tableInput) {
            Key key = matcher.key(input, row);
            table.add(key, row, key == null ? matcher.keyless(input, row) : Marks.NONE);
        } else if (context.now() < LOADED && !table.isChanging()) {
            waiting.hold(null, row, Times.START, Marks.NONE);
        } else {
            lookUp(row);
        }
    }

    @Override
    public void onRetraction(int input, Row row) {
        table.retract(matcher.key(input, row), row);
    }

    private void lookUp(Row row) {
        Key key = matcher.key(streamInput, row);
        int marks =
                key == null ? matcher.keyless(streamInput, row) : matcher.matchAll(streamInput, row, table.all(key));
        matcher.settle(streamInput, row, marks);
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        Key key = matcher.key(input, row);
        return key == null && input == tableInput ? Key.EMPTY : key;
    }

    @Override
    public long clock(long[] inputTimes) {
        return table.isReady(inputTimes) ? Math.max(LOADED, inputTimes[streamInput]) : Times.START;
    }

    @Override
    public long outputTime(long clock) {
        return clock == LOADED ? Times.START : clock;
    }
}
