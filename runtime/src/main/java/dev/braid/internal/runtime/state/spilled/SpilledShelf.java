package dev.braid.internal.runtime.state.spilled;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.SpelledDate.Order;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.internal.runtime.state.disk.Scratch;
import dev.braid.internal.runtime.state.disk.Table;
import dev.braid.internal.runtime.state.heap.Footprint;
import dev.braid.internal.runtime.state.heap.HeapShelf;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A shelf whose older rows are on disk. New ones still go to the heap, so one that soon leaves is never written. */
public final class SpilledShelf implements Spilled {
    private final HeapShelf heap;
    private final DiskShelf disk;
    private final boolean byTime;

    public SpilledShelf(
            HeapShelf heap,
            Order order,
            DueHandler handler,
            Scratch scratch,
            Supplier<Table> tables,
            Footprint footprint) {
        this.heap = heap;
        this.disk = new DiskShelf(order, handler, heap::takeTurn, scratch, tables, footprint);
        this.byTime = order == Order.TIME;
    }

    @Override
    public void spill() {
        disk.addAll(heap);
        heap.clear();
    }

    @Override
    public boolean retireIfUnused() {
        if (disk.size() > 0) {
            return false;
        }
        disk.clear();
        return true;
    }

    @Override
    public void hold(@Nullable Key key, Row row, long due, int marks) {
        heap.hold(key, row, due, marks);
    }

    @Override
    public void add(@Nullable Key key, Row row, long due, int marks, long turn) {
        heap.add(key, row, due, marks, turn);
    }

    @Override
    public Cursor ascending(Key key, long from, long to) {
        Cursor newer = heap.ascending(key, from, to);
        Cursor older = disk.search(key, from, to, true);
        return older == null ? newer : new MergedCursor(older, newer, (row, rival) -> compare(row, rival) < 0);
    }

    @Override
    public Cursor descending(Key key, long from, long to) {
        Cursor newer = heap.descending(key, from, to);
        Cursor older = disk.search(key, from, to, false);
        return older == null ? newer : new MergedCursor(newer, older, (row, rival) -> compare(row, rival) > 0);
    }

    @Override
    public void copyTo(Receiver receiver) {
        disk.copyTo(receiver);
        heap.copyTo(receiver);
    }

    @Override
    public long size() {
        return heap.size() + disk.size();
    }

    @Override
    public long firstDue() {
        return Math.min(
                heap.firstDue(), disk.size() == 0 ? Times.END : disk.first().due());
    }

    @Override
    public void handleFirst() {
        SpilledRow first = disk.size() == 0 ? null : disk.first();
        if (first == null || heap.hasRowBefore(first.due(), first.row(), first.turn())) {
            heap.handleFirst();
        } else {
            disk.handleFirst();
        }
    }

    @Override
    public void clear() {
        heap.clear();
        disk.clear();
    }

    private int compare(Row first, Row second) {
        return byTime ? Stamps.compareInTime(first, second) : 0;
    }
}
