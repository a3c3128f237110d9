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
 * as they must when one source feeds both, wait in their order.
 */
final class TableJoin implements Operator {
    /** The clock's least value once the table is whole. */
    private static final long LOADED = Times.START + 1;

    private final Context context;
    private final PairMatcher matcher;
    private final int tableInput;
    private final int streamInput;
    private final Shelf waiting;
    private final Shelf table;

    TableJoin(Join join, int tableInput, JoinShape shape, Context context) {
        this.context = context;
        this.matcher = new PairMatcher(join, JoinedRows.ofTable(shape, tableInput, null), context);
        this.tableInput = tableInput;
        this.streamInput = PairMatcher.other(tableInput);
        this.waiting = context.shelf(Shelf.Order.ARRIVAL, due -> lookUp(due.row()));
        this.table = context.shelf(Shelf.Order.ARRIVAL, matcher.settling(tableInput));
    }

    @Override
    public void onRow(int input, Row row) {
        if (input == tableInput) {
            Key key = matcher.key(input, row);
            table.hold(key, row, Times.END, key == null ? matcher.keyless(input, row) : Marks.NONE);
        } else if (context.now() < LOADED) {
            waiting.hold(null, row, Times.START, Marks.NONE);
        } else {
            lookUp(row);
        }
    }

    private void lookUp(Row row) {
        Key key = matcher.key(streamInput, row);
        int marks =
                key == null ? matcher.keyless(streamInput, row) : matcher.matchAll(streamInput, row, table.all(key));
        matcher.settle(streamInput, row, marks);
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return matcher.key(input, row);
    }

    @Override
    public long clock(long[] inputTimes) {
        return inputTimes[tableInput] == Times.END ? Math.max(LOADED, inputTimes[streamInput]) : Times.START;
    }

    @Override
    public long outputTime(long clock) {
        return clock == LOADED ? Times.START : clock;
    }
}
