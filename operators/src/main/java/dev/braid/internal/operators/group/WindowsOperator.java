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
import org.jspecify.annotations.Nullable;

/** Gives each row once for each of its windows, as the window closes. */
public final class WindowsOperator implements Operator {
    private final Context context;
    private final Placement placement;
    private final int inputWidth;
    private final @Nullable WindowTicker ticker;
    private final Shelf held;
    private final RowBuilder out = new RowBuilder();

    public WindowsOperator(Operation.Windows windows, int inputWidth, Context context) {
        this.context = context;
        this.placement = new Placement(new Windowing(windows.window(), Windowing.BY_TIME));
        this.inputWidth = inputWidth;
        // Declared first, so that it sees a window before its rows leave.
        this.ticker = windows.evenIfEmpty() ? new WindowTicker(context, windows.window(), this::emitIfEmpty) : null;
        this.held = context.shelf(Shelf.Order.TIME, this::onWindowClosed);
    }

    @Override
    public void onRow(int input, Row row) {
        if (!Admission.refuseUnordered(context, input, row)) {
            placement.holdForFirstWindow(context, held, input, ticker == null ? null : Key.EMPTY, row, 0);
        }
    }

    private void onWindowClosed(Shelf.Due due) {
        Row row = due.row();
        out.restartFrom(row, row.width() + (ticker == null ? 1 : 2));
        out.stampRank(Placement.endOf(due));
        out.addCells(row, row.width());
        placement.addWindowCell(Placement.endOf(due), out);
        if (ticker != null) {
            out.addMissing();
        }
        context.emit(out.finish());
        if (!placement.postponeToNextWindow(due)) {
            context.count(0, Outcome.PASSED);
        }
    }

    private void emitIfEmpty(long end) {
        if (!held.ascending(Key.EMPTY, placement.start(end), Placement.dueAt(end))
                .next()) {
            out.restart(inputWidth + 2, Placement.dueAt(end), false);
            out.addMissing(inputWidth);
            placement.addWindowCell(end, out);
            out.addValue(true);
            context.emit(out.finish());
        }
    }

    @Override
    public void beforeClockMoves(long clock) {
        if (ticker != null) {
            ticker.beforeClockMoves(clock);
        }
    }

    @Override
    public void onInputEnd() {
        if (ticker != null) {
            ticker.stop();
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
