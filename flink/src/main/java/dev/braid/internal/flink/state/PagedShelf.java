package dev.braid.internal.flink.state;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.SpelledDate.Order;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A shelf in the pages of the partition that is chosen. */
final class PagedShelf implements Shelf {
    private final int index;
    private final boolean inTimeOrder;
    private final DueHandler handler;
    private final SortedPages tree;
    private final Addresses addresses = new Addresses();

    PagedShelf(int index, Order order, DueHandler handler, SortedPages tree) {
        this.index = index;
        this.inTimeOrder = order == Order.TIME;
        this.handler = handler;
        this.tree = tree;
    }

    @Override
    public void hold(@Nullable Key key, Row row, long due, int marks) {
        byte[] place = addresses.place(inTimeOrder, row, tree.nextNumber());
        store(key, place, place, due, Addresses.record(due, marks, place, row));
    }

    @Override
    public Cursor ascending(Key key, long from, long to) {
        return new Walk(key, from, to, true);
    }

    @Override
    public Cursor descending(Key key, long from, long to) {
        return new Walk(key, from, to, false);
    }

    /** Hands over the row of this due entry, and then releases or postpones it. */
    void handle(SortedPages.Entry entry) {
        FallenDue row = new FallenDue(entry);
        handler.onDue(row);
        boolean stays = row.postponed && row.isHeld();
        tree.remove(entry.address());
        if (stays) {
            byte[] turn = addresses.place(inTimeOrder, row.row(), tree.nextNumber());
            store(
                    row.key,
                    row.key == null ? turn : Addresses.placeOf(entry),
                    turn,
                    row.nextDue,
                    Addresses.record(row.nextDue, row.marks(), turn, row.row()));
        } else if (row.key != null) {
            tree.remove(row.address);
        }
    }

    private void store(@Nullable Key key, byte[] place, byte[] turn, long due, byte[] record) {
        tree.put(addresses.due(due, index, turn), key == null ? record : Addresses.pointerTo(key, place));
        if (key != null) {
            tree.put(addresses.row(index, key, place), record);
        }
    }

    /** One row's record. Another cursor may mark the same row, so the marks are read again after any change. */
    private class View implements Held {
        byte[] address = {};
        byte[] record = {};
        long version;

        @Override
        public Row row() {
            return new Row(record, Addresses.RECORD_ROW_AT);
        }

        @Override
        public long due() {
            return Words.getLong(record, Addresses.RECORD_DUE_AT);
        }

        @Override
        public int marks() {
            if (version != tree.version()) {
                boolean unused = isHeld();
            }
            return Words.getInt(record, Addresses.RECORD_MARKS_AT);
        }

        @Override
        public void mark(int marks) {
            if (marks != marks() && isHeld()) {
                record = record.clone();
                Words.putInt(record, Addresses.RECORD_MARKS_AT, marks);
                tree.put(address, record);
                version = tree.version();
            }
        }

        /** Brings the record up to date, if the row is still there. */
        boolean isHeld() {
            byte[] stored = tree.get(address);
            if (stored != null) {
                record = stored;
            }
            version = tree.version();
            return stored != null;
        }
    }

    private final class FallenDue extends View implements Due {
        final @Nullable Key key;
        boolean postponed;
        long nextDue;

        FallenDue(SortedPages.Entry entry) {
            key = Addresses.keyIn(entry.value());
            address = key == null ? entry.address() : addresses.row(index, key, Addresses.placeOf(entry));
            record = key == null ? entry.value() : requireNonNull(tree.get(address));
            version = tree.version();
        }

        @Override
        public @Nullable Key key() {
            return key;
        }

        @Override
        public void postpone(long due) {
            postponed = true;
            nextDue = due;
        }
    }

    private final class Walk extends View implements Cursor {
        private final Key key;
        private final boolean ascending;
        private final byte[] last;

        Walk(Key key, long from, long to, boolean ascending) {
            // The key is only lent, and may be overwritten by the next one that the operator reads.
            this.key = key.copy();
            this.ascending = ascending;
            byte[] low = addresses.bound(index, key, inTimeOrder ? from : Times.START, false);
            byte[] high = addresses.bound(index, key, inTimeOrder ? to : Times.END, true);
            this.address = ascending ? low : high;
            this.last = ascending ? high : low;
        }

        @Override
        public boolean next() {
            SortedPages.Entry entry = tree.next(address, ascending);
            if (entry == null || (Arrays.compareUnsigned(entry.address(), last) > 0) == ascending) {
                return false;
            }
            address = entry.address();
            record = entry.value();
            version = tree.version();
            return true;
        }

        @Override
        public void release() {
            tree.remove(address);
            tree.remove(addresses.due(due(), index, Addresses.turnOf(address, key, record)));
        }
    }
}
