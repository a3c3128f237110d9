package dev.braid.internal.runtime.state.spilled;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.runtime.state.disk.RecordQueue;
import dev.braid.internal.runtime.state.disk.Scratch;
import dev.braid.internal.runtime.state.disk.SortKeys;
import dev.braid.internal.runtime.state.disk.Table;
import dev.braid.internal.runtime.state.heap.StoredShelf;
import dev.braid.row.Row;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The part of a shelf that is on disk. Every row is in a queue of sorted runs, in due order. One with a key is in an index
 * too, which has the last word: a search marks and releases rows there alone.
 */
final class DiskShelf {
    private final boolean byTime;
    private final Shelf.DueHandler handler;
    private final LongSupplier turns;
    private final Supplier<Table> tables;
    private final RecordQueue queue;
    private final ByteOutput sortKey = new ByteOutput(64);
    private final ByteOutput body = new ByteOutput(128);
    private @Nullable RowIndex index;
    private long numbers;
    private long size;

    /** Whether a search has changed the index, so that the queue's copies of its rows cannot be trusted. */
    private boolean indexChanged;

    /** The queue's first row as it now is, if that is known. */
    private @Nullable SpilledRow first;

    private @Nullable Falling falling;

    DiskShelf(
            Shelf.Order order, Shelf.DueHandler handler, LongSupplier turns, Scratch scratch, Supplier<Table> tables) {
        this.byTime = order == Shelf.Order.TIME;
        this.handler = handler;
        this.turns = turns;
        this.tables = tables;
        this.queue = new RecordQueue(scratch);
    }

    long size() {
        return size;
    }

    /** Takes copies of another shelf's rows, which were all held after its own. */
    void addAll(StoredShelf later) {
        if (queue.size() > 2 * size) {
            queue.retainIf(record -> latest(SpilledRow.inRecord(record)) != null);
        }
        later.copyTo(this::add);
        queue.settle();
    }

    /** The row that is due first. There must be one. */
    SpilledRow first() {
        while (first == null) {
            first = latest(SpilledRow.inRecord(requireNonNull(queue.first())));
            if (first == null) {
                queue.removeFirst();
            }
        }
        return first;
    }

    void handleFirst() {
        Falling due = new Falling(first());
        queue.removeFirst();
        first = null;
        falling = due;
        handler.onDue(due);
        falling = null;
        if (!due.settled) {
            remove(due.held);
        }
    }

    /** Null if no row here has a key. */
    Shelf.@Nullable Cursor search(Key key, long from, long to, boolean ascending) {
        return index == null || index.size() == 0 ? null : new Walk(index.search(key, from, to, ascending));
    }

    void copyTo(StoredShelf.Receiver receiver) {
        if (index != null) {
            index.forEach(row -> row.copyTo(receiver));
        }
        if (index == null || index.size() < size) {
            queue.forEach(record -> {
                SpilledRow row = SpilledRow.inRecord(record);
                if (!row.hasKey()) {
                    row.copyTo(receiver);
                }
            });
        }
    }

    void clear() {
        queue.clear();
        if (index != null) {
            index.drop();
        }
        index = null;
        indexChanged = false;
        first = null;
        size = 0;
    }

    private void add(@Nullable Key key, Row row, long due, int marks, long turn) {
        SpilledRow.write(key, row, due, marks, turn, numbers++, body);
        SpilledRow spilled = new SpilledRow(body.array(), 0);
        enqueue(spilled);
        if (key != null) {
            if (index == null) {
                index = new RowIndex(tables.get(), byTime);
            }
            index.add(spilled);
        }
        size++;
    }

    private void enqueue(SpilledRow row) {
        sortKey.truncate(0);
        SortKeys.addLong(row.due(), sortKey);
        if (byTime) {
            SortKeys.addTimeAndStamp(row.row(), sortKey);
        }
        SortKeys.addLong(row.turn(), sortKey);
        queue.add(sortKey, row.bytes, row.from, row.to());
        first = null;
    }

    private @Nullable SpilledRow latest(SpilledRow queued) {
        return indexChanged && queued.hasKey() ? requireNonNull(index).latest(queued) : queued;
    }

    private void remove(SpilledRow row) {
        if (row.hasKey()) {
            requireNonNull(index).remove(row);
        }
        size--;
    }

    private abstract static class View implements Shelf.Held {
        abstract SpilledRow held();

        @Override
        public Row row() {
            return held().row();
        }

        @Override
        public long due() {
            return held().due();
        }

        @Override
        public int marks() {
            return held().marks();
        }
    }

    private final class Falling extends View implements Shelf.Due {
        final SpilledRow held;
        boolean settled;

        Falling(SpilledRow held) {
            this.held = held;
        }

        @Override
        SpilledRow held() {
            return held;
        }

        @Override
        public @Nullable Key key() {
            return held.key();
        }

        @Override
        public void mark(int marks) {
            held.setMarks(marks);
        }

        @Override
        public void postpone(long due) {
            held.setDue(due, turns.getAsLong());
            settled = true;
            enqueue(held);
            if (held.hasKey()) {
                requireNonNull(index).update(held);
            }
        }
    }

    private final class Walk extends View implements Shelf.Cursor {
        private final RowIndex.Search search;
        private @Nullable SpilledRow current;

        Walk(RowIndex.Search search) {
            this.search = search;
        }

        @Override
        SpilledRow held() {
            Falling due = fallingIfCurrent();
            return due != null ? due.held : requireNonNull(current);
        }

        @Override
        public boolean next() {
            SpilledRow next = search.next();
            if (next != null) {
                current = next;
            }
            return next != null;
        }

        @Override
        public void mark(int marks) {
            if (marks != marks()) {
                held().setMarks(marks);
                if (fallingIfCurrent() == null) {
                    requireNonNull(index).update(held());
                    noteChange();
                }
            }
        }

        @Override
        public void release() {
            remove(held());
            Falling due = fallingIfCurrent();
            if (due != null) {
                due.settled = true;
            } else {
                noteChange();
            }
        }

        /** The handler and a search must see each other's changes to the row that is falling due. */
        private @Nullable Falling fallingIfCurrent() {
            boolean same = falling != null
                    && !falling.settled
                    && falling.held.number() == requireNonNull(current).number();
            return same ? falling : null;
        }

        private void noteChange() {
            indexChanged = true;
            if (first != null && first.number() == held().number()) {
                first = null;
            }
        }
    }
}
