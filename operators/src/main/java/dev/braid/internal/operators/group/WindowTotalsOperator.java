package dev.braid.internal.operators.group;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.function.Accumulator;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.AggregateCalls;
import dev.braid.internal.operators.support.Placement;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds each window's rows until it closes, and gives them out with the window's aggregates added. */
public final class WindowTotalsOperator implements Operator {
    private final Context context;
    private final Placement placement;
    private final AggregateCalls calls;
    private final Shelf held;
    private final RowBuilder totals = new RowBuilder();
    private final RowBuilder out = new RowBuilder();

    public WindowTotalsOperator(Operation.WindowTotals operation, Context context) {
        this.context = context;
        this.placement = new Placement(operation.windowing());
        this.calls = new AggregateCalls(operation.calls());
        this.held = context.shelf(Shelf.Order.ARRIVAL, this::onWindowClosed);
    }

    @Override
    public void onRow(int input, Row row) {
        try {
            // Fail now, while the row can still be set aside alone.
            List<@Nullable Object> unused = calls.prepare(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        held.hold(partition(input, row), row, Placement.dueAt(placement.first(row)), 0);
    }

    private void onWindowClosed(Shelf.Due due) {
        Key window = requireNonNull(due.key()).copy();
        Row results = totalsOf(window);
        for (Shelf.Cursor member = held.all(window); member.next(); ) {
            Row row = member.row();
            out.restartFrom(row, row.width() + results.width());
            out.addCells(row, row.width());
            out.addCells(results, results.width());
            context.count(0, Outcome.PASSED);
            context.emit(out.finish());
        }
        held.release(window, Times.START, Times.END);
    }

    private Row totalsOf(Key window) {
        List<Accumulator> accumulators = calls.start();
        for (Shelf.Cursor member = held.all(window); member.next(); ) {
            AggregateCalls.add(calls.prepare(member.row()), accumulators);
        }
        totals.restart(calls.size(), Row.NO_TIME, false);
        AggregateCalls.addResults(accumulators, totals);
        return totals.finish();
    }

    @Override
    public Key partition(int input, Row row) {
        return Key.of(Arrays.asList(placement.first(row), placement.tag(row)));
    }

    @Override
    public long outputTime(long clock) {
        return placement.earliestOpen(clock);
    }
}
