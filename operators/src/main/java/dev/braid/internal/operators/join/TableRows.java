package dev.braid.internal.operators.join;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Retractions;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** The rows of a join's table. Each gets its outcome once: when it leaves the table, or when the join ends. */
final class TableRows {
    /** Gives a row its outcome, by what it has met. */
    interface Ending {
        void end(Row row, int marks);
    }

    private final Context context;
    private final int input;
    private final boolean changing;
    private final Shelf rows;

    /** Rows that can match nothing, but must be found if they are retracted. */
    private final Shelf keyless;

    private final Ending early;

    /**
     * Declares its shelves.
     *
     * @param last is for the rows that the table has when the join ends
     * @param early is for every other row, and must not emit
     */
    TableRows(Context context, int input, boolean changing, Ending last, Ending early) {
        this.context = context;
        this.input = input;
        this.changing = changing;
        this.early = early;
        // A retracted row is searched for by its time.
        Shelf.Order order = changing ? Shelf.Order.TIME : Shelf.Order.ARRIVAL;
        this.rows = context.queue(order, due -> last.end(due.row(), due.marks()));
        this.keyless = changing ? context.shelf(order, due -> last.end(due.row(), due.marks())) : rows;
    }

    void add(@Nullable Key key, Row row, int marks) {
        if (context.now() == Times.END) {
            // The table has outlived the streams that were joined to it.
            early.end(row, marks);
        } else if (key == null && changing) {
            keyless.hold(Key.EMPTY, row, Times.END, marks);
        } else {
            rows.hold(key, row, Times.END, marks);
        }
    }

    void retract(@Nullable Key key, Row row) {
        Shelf.Cursor held = key == null ? Retractions.find(keyless, Key.EMPTY, row) : Retractions.find(rows, key, row);
        if (held != null) {
            early.end(row, held.marks());
            held.release();
        }
    }

    Shelf.Cursor all(Key key) {
        return rows.all(key);
    }

    /** Whether streams may be joined to it. Nothing waits here for a table that changes: a runtime reads its first load first. */
    boolean isReady(long[] inputTimes) {
        return changing || inputTimes[input] == Times.END;
    }

    boolean isChanging() {
        return changing;
    }
}
