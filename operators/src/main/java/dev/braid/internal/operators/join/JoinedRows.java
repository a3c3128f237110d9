package dev.braid.internal.operators.join;

import dev.braid.internal.core.expression.CellChoice;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.operators.support.Placement;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/** Builds a join's rows. Each is lent until the next is built. */
final class JoinedRows {
    private final JoinShape shape;
    private final CellChoice @Nullable [] selected;
    private final int lead;
    private final boolean otherHasTime;
    private final @Nullable Placement windows;
    private final RowBuilder out = new RowBuilder();
    private long windowEnd = Placement.NONE;

    private JoinedRows(JoinShape shape, int lead, boolean otherHasTime, @Nullable Placement windows) {
        this.shape = shape;
        this.selected = shape.selected() == null ? null : shape.selected().toArray(new CellChoice[0]);
        this.lead = lead;
        this.otherHasTime = otherHasTime;
        this.windows = windows;
    }

    /** A row has its left's time, else its right's. */
    static JoinedRows ofStreams(JoinShape shape, @Nullable Placement windows) {
        return new JoinedRows(shape, Join.LEFT, true, windows);
    }

    /** A row has its stream's time, whichever side that is; else its window's last instant, or none. */
    static JoinedRows ofTable(JoinShape shape, int tableInput, @Nullable Placement windows) {
        return new JoinedRows(shape, 1 - tableInput, false, windows);
    }

    /** Sets the window of the rows that follow. */
    void inWindow(long end) {
        windowEnd = end;
    }

    /** A pair with all the cells of both rows, for {@code ON} to read. */
    Row toTest(int input, Row row, Row partner) {
        Row left = input == Join.LEFT ? row : partner;
        Row right = input == Join.LEFT ? partner : row;
        out.restart(shape.leftWidth() + shape.rightWidth(), (lead == Join.LEFT ? left : right).time(), false);
        out.stampLike(left);
        out.stampLike(right);
        addSides(left, right);
        return out.finish();
    }

    Row pair(int input, Row row, Row partner) {
        Row first = input == lead ? row : partner;
        Row second = input == lead ? partner : row;
        begin(first.time(), first.isLate());
        if (shape.stamped()) {
            stamp(0, first);
            out.stampRank(second.time());
            out.stampLike(second);
        }
        return finish(input == Join.LEFT ? row : partner, input == Join.LEFT ? partner : row);
    }

    Row alone(int input, Row row) {
        if (input == lead || otherHasTime) {
            begin(row.time(), row.isLate());
        } else {
            begin(windows == null ? Row.NO_TIME : Placement.dueAt(windowEnd), false);
        }
        if (shape.stamped()) {
            stamp(input == lead ? 0 : 1, row);
        }
        return finish(input == Join.LEFT ? row : null, input == Join.LEFT ? null : row);
    }

    private void begin(long time, boolean late) {
        int allCells = shape.leftWidth() + shape.rightWidth() + (windows == null ? 0 : 1);
        out.restart(selected == null ? allCells : selected.length, time, late);
    }

    private void stamp(int place, Row parent) {
        if (windows != null) {
            out.stampRank(windowEnd);
        }
        out.stampInput(place);
        out.stampLike(parent);
    }

    private Row finish(@Nullable Row left, @Nullable Row right) {
        if (selected != null) {
            for (CellChoice cell : selected) {
                cell.write(left, shape.leftWidth(), right, out);
            }
            return out.finish();
        }
        addSides(left, right);
        if (windows != null) {
            windows.addWindowCell(windowEnd, out);
        }
        return out.finish();
    }

    private void addSides(@Nullable Row left, @Nullable Row right) {
        addSide(left, shape.leftWidth());
        addSide(right, shape.rightWidth());
    }

    private void addSide(@Nullable Row row, int width) {
        if (row == null) {
            out.addMissing(width);
        } else {
            out.addCells(row, width);
        }
    }
}
