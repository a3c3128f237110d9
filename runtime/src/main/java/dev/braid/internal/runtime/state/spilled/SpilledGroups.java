package dev.braid.internal.runtime.state.spilled;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.internal.runtime.state.disk.RecordQueue;
import dev.braid.internal.runtime.state.disk.RunQueue;
import dev.braid.internal.runtime.state.disk.Scratch;
import dev.braid.internal.runtime.state.disk.SortKeys;
import dev.braid.internal.runtime.state.heap.Footprint;
import dev.braid.internal.runtime.state.heap.HeapShelf;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Order#GROUPED} shelf on disk, with no random access. Its rows are sorted by key, which shows the turn of each
 * key's first row; and at the end by that turn, which lines the groups up as the handler will ask for them.
 */
public final class SpilledGroups implements Spilled {
    private final HeapShelf heap;
    private final DueHandler handler;
    private final RecordQueue byKey;
    private final RecordQueue byFirstTurn;
    private final ByteOutput sortKey = new ByteOutput(64);
    private final ByteOutput body = new ByteOutput(128);

    /** What the sort keys of the group that is falling due start with. */
    private long group;

    public SpilledGroups(HeapShelf heap, DueHandler handler, Scratch scratch, Footprint footprint) {
        this.heap = heap;
        this.handler = handler;
        this.byKey = new RecordQueue(scratch, footprint);
        this.byFirstTurn = new RecordQueue(scratch, footprint);
    }

    @Override
    public void spill() {
        heap.copyTo(this::add);
        heap.clear();
        byKey.settle();
    }

    @Override
    public boolean retireIfUnused() {
        return size() == 0;
    }

    @Override
    public void hold(@Nullable Key key, Row row, long due, int marks) {
        add(key, row, due, marks, heap.takeTurn());
    }

    @Override
    public void add(@Nullable Key key, Row row, long due, int marks, long turn) {
        heap.skipPast(turn);
        SpilledRow.write(key, row, due, marks, turn, 0, body);
        sortKey.truncate(0);
        if (key == null) {
            // No key is of this length, so these cannot come between the rows of one.
            SortKeys.addLong(-1, sortKey);
        } else {
            SortKeys.addKey(key, sortKey);
        }
        SortKeys.addLong(turn, sortKey);
        byKey.add(sortKey, body.array(), 0, body.size());
    }

    @Override
    public Cursor ascending(Key key, long from, long to) {
        return new Members();
    }

    @Override
    public Cursor descending(Key key, long from, long to) {
        throw new IllegalStateException("a group can be read only from its first row");
    }

    @Override
    public void copyTo(Receiver receiver) {
        RunQueue<byte[]> view = byKey.view();
        for (byte[] record = view.first(); record != null; record = view.first()) {
            SpilledRow.inRecord(record).copyTo(receiver);
            view.removeFirst();
        }
    }

    @Override
    public long size() {
        return byKey.size() + byFirstTurn.size();
    }

    @Override
    public long firstDue() {
        return Times.END;
    }

    @Override
    public void handleFirst() {
        if (byKey.size() > 0) {
            lineUp();
        }
        byte[] first = requireNonNull(byFirstTurn.first());
        group = RecordQueue.prefixOf(first);
        Members opener = new Members();
        opener.current = SpilledRow.inRecord(first);
        handler.onDue(opener);
        for (Members rest = new Members(); rest.next(); ) {
            // The handler had no use for them.
        }
    }

    @Override
    public void clear() {
        byKey.clear();
        byFirstTurn.clear();
    }

    private void lineUp() {
        Key previous = null;
        long firstTurn = 0;
        for (byte[] record = byKey.first(); record != null; record = byKey.first()) {
            SpilledRow row = SpilledRow.inRecord(record);
            Key key = row.key();
            if (key == null || !key.equals(previous)) {
                firstTurn = row.turn();
            }
            previous = key;
            sortKey.truncate(0);
            SortKeys.addLong(firstTurn, sortKey);
            SortKeys.addLong(row.turn(), sortKey);
            byFirstTurn.add(sortKey, record, row.from, record.length);
            byKey.removeFirst();
        }
    }

    /** Takes the group's rows off the shelf as it passes them. */
    private final class Members implements Cursor, Due {
        private @Nullable SpilledRow current;

        @Override
        public boolean next() {
            byte[] record = byFirstTurn.first();
            if (record == null || RecordQueue.prefixOf(record) != group) {
                return false;
            }
            byFirstTurn.removeFirst();
            current = SpilledRow.inRecord(record);
            return true;
        }

        @Override
        public Row row() {
            return requireNonNull(current).row();
        }

        @Override
        public @Nullable Key key() {
            return requireNonNull(current).key();
        }

        @Override
        public long due() {
            return Times.END;
        }

        @Override
        public int marks() {
            return requireNonNull(current).marks();
        }

        @Override
        public void mark(int marks) {
            requireNonNull(current).setMarks(marks);
        }

        @Override
        public void release() {}

        @Override
        public void postpone(long due) {
            throw new IllegalStateException("no time is later than the end");
        }
    }
}
