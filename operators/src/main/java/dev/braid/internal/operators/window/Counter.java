package dev.braid.internal.operators.window;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.RowBuilder;
import java.util.Objects;

/** A count for a whole step. It lasts until all that is due on the shelves declared before it has been handled. */
final class Counter {
    private final KeyedValue<Long> count;
    private final Shelf expiry;

    Counter(Context context) {
        this.count = context.value(KeyedValue.COUNTS);
        this.expiry = context.shelf(Shelf.Order.ARRIVAL, due -> count.remove(Key.EMPTY));
    }

    /** Adds one, and gives the new count. */
    long increment() {
        long next = Objects.requireNonNullElse(count.get(Key.EMPTY), 0L) + 1;
        if (next == 1) {
            expiry.hold(null, RowBuilder.emptyRow(), Times.END, 0);
        }
        count.put(Key.EMPTY, next);
        return next;
    }
}
