package dev.braid.internal.runtime.state;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.SpelledDate.Order;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.runtime.state.heap.Footprint;
import dev.braid.internal.runtime.state.heap.HeapShelf;
import dev.braid.internal.runtime.state.heap.StoredShelf;
import dev.braid.internal.runtime.state.spilled.Spilled;
import dev.braid.internal.runtime.state.spilled.SpilledGroups;
import dev.braid.internal.runtime.state.spilled.SpilledShelf;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** The shelf that an operator has, which stays the same as its rows move between the heap and disk. */
final class StepShelf implements Shelf {
    private final Order order;
    private final DueHandler handler;
    private final Allowance allowance;
    private final Footprint footprint;
    private final HeapShelf heap;
    private StoredShelf rows;

    StepShelf(Order order, DueHandler handler, Allowance allowance) {
        this.order = order;
        this.handler = handler;
        this.allowance = allowance;
        this.footprint = allowance.newPart();
        this.heap = new HeapShelf(order, handler, new Footprint(footprint));
        this.rows = heap;
    }

    @Override
    public void hold(@Nullable Key key, Row row, long due, int marks) {
        rows.hold(key, row, due, marks);
    }

    @Override
    public Cursor ascending(Key key, long from, long to) {
        return rows.ascending(key, from, to);
    }

    @Override
    public Cursor descending(Key key, long from, long to) {
        return rows.descending(key, from, to);
    }

    StoredShelf rows() {
        return rows;
    }

    HeapShelf heap() {
        return heap;
    }

    long heapBytes() {
        return footprint.bytes();
    }

    void spill() {
        if (rows.size() == 0) {
            clear();
            return;
        }
        Spilled spilled = rows instanceof Spilled already ? already : newSpilled();
        rows = spilled;
        spilled.spill();
    }

    /** Goes back to the heap alone if nothing is left on disk. */
    void retireDiskIfUnused() {
        if (rows instanceof Spilled spilled && spilled.retireIfUnused()) {
            rows = heap;
        }
    }

    void clear() {
        rows.clear();
        rows = heap;
    }

    private Spilled newSpilled() {
        return order == Order.GROUPED
                ? new SpilledGroups(heap, handler, allowance.scratch(), footprint)
                : new SpilledShelf(heap, order, handler, allowance.scratch(), allowance::newTable, footprint);
    }
}
