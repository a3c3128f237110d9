package dev.braid.internal.operators.support;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.time.WindowGrid;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/** Tells which windows a row belongs to. A window is known by its end, and is due at its last instant. */
public final class Placement {
    /** Stands for no window. */
    public static final long NONE = Times.END;

    private final WindowGrid grid;
    private final int slot;
    private final boolean tagged;
    private final RowBuilder builder = new RowBuilder();
    private long spelledEnd = NONE;
    private @Nullable Row spelled;

    public Placement(Windowing windowing) {
        this.grid = new WindowGrid(windowing.window());
        this.slot = windowing.slot();
        this.tagged = windowing.tagged();
    }

    public static long dueAt(long end) {
        return end - 1;
    }

    public static long endOf(Shelf.Held held) {
        return held.due() + 1;
    }

    /** Holds the row until its first window closes. One that falls between two hopping windows counts as filtered. */
    public void holdForFirstWindow(Context context, Shelf shelf, int input, @Nullable Key key, Row row, int marks) {
        long end = first(row);
        if (end == NONE) {
            context.count(input, Outcome.FILTERED);
        } else {
            shelf.hold(key, row, dueAt(end), marks);
        }
    }

    /** Keeps a due row for its next window, and says whether it has one. */
    public boolean postponeToNextWindow(Shelf.Due due) {
        long end = next(due.row(), endOf(due));
        if (end != NONE) {
            due.postpone(dueAt(end));
        }
        return end != NONE;
    }

    /** Whether windows can end together, and are told apart by {@link #tag}. */
    public boolean isTagged() {
        return tagged;
    }

    public @Nullable Object tag(Row row) {
        return tagged ? row.value(slot) : null;
    }

    public long first(Row row) {
        if (tagged) {
            return row.time() + 1;
        }
        if (slot != Windowing.BY_TIME) {
            return row.value(slot) instanceof Long end ? end : NONE;
        }
        return ifHolds(grid.endAfter(row.time()), row);
    }

    public long next(Row row, long end) {
        return postpones() ? ifHolds(grid.endAfter(end), row) : NONE;
    }

    /** Whether a row can have a next window. */
    public boolean postpones() {
        return slot == Windowing.BY_TIME && grid.overlaps();
    }

    public long start(long end) {
        return grid.start(end);
    }

    /** The output time of a step whose rows keep their own times, and leave when their windows close. */
    public long earliestOpen(long clock) {
        return tagged ? clock : grid.earliestOpen(clock);
    }

    /** Adds the cell that names a window. */
    public void addWindowCell(long end, RowBuilder out) {
        if (spelled == null || end != spelledEnd) {
            builder.restart(1, Row.NO_TIME, false);
            builder.addValue(end);
            spelled = builder.finish();
            spelledEnd = end;
        }
        out.addCell(spelled, 0);
    }

    private long ifHolds(long end, Row row) {
        return grid.holds(end, row.time()) ? end : NONE;
    }
}
