package dev.braid.internal.runtime.state.spilled;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.runtime.state.disk.Scratch;
import dev.braid.internal.runtime.state.disk.Table;
import dev.braid.internal.runtime.state.heap.Footprint;
import dev.braid.internal.runtime.state.heap.StoredShelf;
import dev.braid.row.Row;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of a shelf that is on disk. Every row is in a queue, in due order, and one with a key is in an index too. */
final class DiskShelf {
    /** With more, most are of rows that have gone. A row that has been marked once has two. */
    private static final int MOST_RECORDS_PER_ROW = 3;

    private final boolean byTime;
    private final Shelf.DueHandler handler;
    private final LongSupplier turns;
    private final Supplier<Table> tables;
    private final DueRows queue;
    private final ByteOutput body = new ByteOutput(128);
    private @Nullable RowIndex index;
    private long numbers;
    private long size;
    private @Nullable Falling falling;

    DiskShelf(
            Shelf.Order order,
            Shelf.DueHandler handler,
            LongSupplier turns,
            Scratch scratch,
            Supplier<Table> tables,
            Footprint footprint) {
        this.byTime = order == Shelf.Order.TIME;
        this.handler = handler;
        this.turns = turns;
        this.tables = tables;
        this.queue = new DueRows(byTime, scratch, footprint);
    }

    long size() {
        return size;
    }

    /** Takes copies of another shelf's rows, which were all held after its own. */
    void addAll(StoredShelf later) {
        if (queue.records() > MOST_RECORDS_PER_ROW * size) {
            queue.compact();
        }
        later.copyTo(this::add);
        queue.settle();
    }

    /** The row that is due first. There must be one. */
    SpilledRow first() {
        return queue.first();
    }

    void handleFirst() {
        Falling due = new Falling(queue.takeFirst());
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
            queue.forEach(row -> {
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
        size = 0;
    }

    private void add(@Nullable Key key, Row row, long due, int marks, long turn) {
        SpilledRow.write(key, row, due, marks, turn, numbers++, body);
        SpilledRow spilled = new SpilledRow(body.array(), 0);
        queue.put(spilled);
        if (key != null) {
            if (index == null) {
                index = new RowIndex(tables.get(), byTime);
            }
            index.add(spilled);
        }
        size++;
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
            queue.put(held);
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
                    queue.put(held());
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
                queue.remove(held());
            }
        }

        /** The handler and a search must see each other's changes to the row that is falling due. */
        private @Nullable Falling fallingIfCurrent() {
            boolean same = falling != null
                    && !falling.settled
                    && falling.held.number() == requireNonNull(current).number();
            return same ? falling : null;
        }
    }
}
