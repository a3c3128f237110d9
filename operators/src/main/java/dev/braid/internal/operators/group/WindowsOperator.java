package dev.braid.internal.operators.group;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.internal.operators.support.Placement;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;

/** Gives each row once for each of its windows, as the window closes. */
public final class WindowsOperator implements Operator {
    private final Context context;
    private final Placement placement;
    private final Shelf held;
    private final RowBuilder out = new RowBuilder();

    public WindowsOperator(Operation.Windows windows, Context context) {
        this.context = context;
        this.placement = new Placement(new Windowing(windows.window(), Windowing.BY_TIME));
        this.held = context.shelf(Shelf.Order.TIME, this::onWindowClosed);
    }

    @Override
    public void onRow(int input, Row row) {
        if (!Admission.refuseUnordered(context, input, row)) {
            placement.holdForFirstWindow(context, held, input, null, row, 0);
        }
    }

    private void onWindowClosed(Shelf.Due due) {
        Row row = due.row();
        out.restartFrom(row, row.width() + 1);
        out.stampRank(Placement.endOf(due));
        out.addCells(row, row.width());
        placement.addWindowCell(Placement.endOf(due), out);
        context.emit(out.finish());
        if (!placement.postponeToNextWindow(due)) {
            context.count(0, Outcome.PASSED);
        }
    }

    @Override
    public Key partition(int input, Row row) {
        return Key.EMPTY;
    }

    @Override
    public long outputTime(long clock) {
        return placement.earliestOpen(clock);
    }
}
