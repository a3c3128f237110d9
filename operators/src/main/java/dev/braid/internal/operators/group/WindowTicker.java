package dev.braid.internal.operators.group;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.core.time.WindowGrid;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Placement;
import dev.braid.row.RowBuilder;
import java.util.function.LongConsumer;

/** Tells a step as each window closes, from its first time on, so that it can give the ones that have no rows. */
final class WindowTicker {
    /** A clock that passes more windows than this at once has been set, or the machine has slept. */
    private static final int MOST_WINDOWS_AT_ONCE = 1000;

    private final Context context;
    private final WindowGrid grid;
    private final long longestStepNanos;
    private final Shelf next;

    /** {@code onClosing} is given each window's end. */
    WindowTicker(Context context, Window window, LongConsumer onClosing) {
        this.context = context;
        this.grid = new WindowGrid(window);
        this.longestStepNanos = Math.min(window.hopNanos(), Times.END / MOST_WINDOWS_AT_ONCE) * MOST_WINDOWS_AT_ONCE;
        this.next = context.shelf(Shelf.Order.ARRIVAL, due -> {
            long end = Placement.endOf(due);
            onClosing.accept(end);
            due.postpone(Placement.dueAt(grid.endAfter(end)));
        });
    }

    void beforeClockMoves(long clock) {
        if (context.now() == Times.START || Times.minus(clock, context.now()) > longestStepNanos) {
            stop();
            next.hold(Key.EMPTY, RowBuilder.emptyRow(), Placement.dueAt(grid.endAfter(clock)), 0);
        }
    }

    /** The end of the input closes only windows that have rows, for there is no last one. */
    void stop() {
        next.release(Key.EMPTY, Times.START, Times.END);
    }
}
