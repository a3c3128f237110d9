package dev.braid.internal.operators.join;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.operators.support.Placement;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/** Builds a join's rows. Each is lent until the next is built. */
final class JoinedRows {
    private final int[] widths;
    private final int lead;
    private final boolean otherHasTime;
    private final @Nullable Placement windows;
    private final RowBuilder out = new RowBuilder();
    private long windowEnd = Placement.NONE;

    private JoinedRows(int[] widths, int lead, boolean otherHasTime, @Nullable Placement windows) {
        this.widths = widths;
        this.lead = lead;
        this.otherHasTime = otherHasTime;
        this.windows = windows;
    }

    /** A row has its left's time, else its right's. */
    static JoinedRows ofStreams(int[] widths, @Nullable Placement windows) {
        return new JoinedRows(widths, Join.LEFT, true, windows);
    }

    /** A row has its stream's time, whichever side that is; else its window's last instant, or none. */
    static JoinedRows ofTable(int[] widths, int tableInput, @Nullable Placement windows) {
        return new JoinedRows(widths, 1 - tableInput, false, windows);
    }

    /** Sets the window of the rows that follow. */
    void inWindow(long end) {
        windowEnd = end;
    }

    Row pair(int input, Row row, Row partner) {
        Row first = input == lead ? row : partner;
        Row second = input == lead ? partner : row;
        begin(first.time(), first.isLate(), 0, first);
        out.stampRank(second.time());
        out.stampLike(second);
        return input == Join.LEFT ? finish(row, partner) : finish(partner, row);
    }

    Row alone(int input, Row row) {
        if (input == lead || otherHasTime) {
            begin(row.time(), row.isLate(), input == lead ? 0 : 1, row);
        } else {
            begin(windows == null ? Row.NO_TIME : Placement.dueAt(windowEnd), false, 1, row);
        }
        return input == Join.LEFT ? finish(row, null) : finish(null, row);
    }

    private void begin(long time, boolean late, int place, Row parent) {
        out.restart(widths[Join.LEFT] + widths[Join.RIGHT] + (windows == null ? 0 : 1), time, late);
        if (windows != null) {
            out.stampRank(windowEnd);
        }
        out.stampInput(place);
        out.stampLike(parent);
    }

    private Row finish(@Nullable Row left, @Nullable Row right) {
        addSide(left, widths[Join.LEFT]);
        addSide(right, widths[Join.RIGHT]);
        if (windows != null) {
            windows.addWindowCell(windowEnd, out);
        }
        return out.finish();
    }

    private void addSide(@Nullable Row row, int width) {
        if (row == null) {
            out.addMissing(width);
        } else {
            out.addCells(row, width);
        }
    }
}
