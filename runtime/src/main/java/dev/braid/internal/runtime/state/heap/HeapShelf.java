package dev.braid.internal.runtime.state.heap;

import static dev.braid.internal.runtime.state.heap.Arena.NONE;

import dev.braid.internal.core.key.Key;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import org.jspecify.annotations.Nullable;

/** A shelf in memory: a queue in due order, and an index by key, over the same entries. */
public final class HeapShelf implements StoredShelf {
    /** The most keys to prefetch at once. */
    public static final int PREFETCH_KEYS = 256;

    private final Order order;
    private final boolean byTime;
    private final DueHandler handler;
    private final Footprint footprint;
    private Entries entries;
    private DueQueue queue;
    private KeyIndex index;

    /** The entry with the handler. It is out of the queue, and is no entry once it is released or postponed. */
    private final Falling falling = new Falling();

    private final int[] dueHashes = new int[PREFETCH_KEYS];
    private int untilPrefetch;
    private long nextTurn;
    private long size;
    private long withoutKey;

    @SuppressWarnings("UnusedVariable") // Loads whose results went nowhere would be optimized away.
    private int prefetched;

    public HeapShelf(Order order, DueHandler handler, Footprint footprint) {
        this.order = order;
        this.byTime = order == Order.TIME;
        this.handler = handler;
        this.footprint = footprint;
        clear();
    }

    /** Its turns go on counting. */
    @Override
    public void clear() {
        entries = new Entries(footprint);
        queue = new DueQueue(entries, order, footprint);
        index = new KeyIndex(entries, order, footprint);
        size = 0;
        withoutKey = 0;
        footprint.set(0);
    }

    public long bytes() {
        return footprint.bytes();
    }

    /** The next turn, for a row of this shelf that is kept elsewhere. */
    public long takeTurn() {
        return nextTurn++;
    }

    /** Sees to it that later turns come after this one. */
    public void skipPast(long turn) {
        nextTurn = Math.max(nextTurn, turn + 1);
    }

    /** Whether a row here falls due before this one, which is kept elsewhere. */
    public boolean hasRowBefore(long due, Row row, long turn) {
        if (size == 0 || queue.firstDue() != due) {
            return queue.firstDue() < due;
        }
        int first = queue.first();
        int inTime = byTime ? Stamps.compareInTime(entries.row(first), row) : 0;
        return inTime != 0 ? inTime < 0 : entries.turn(first) < turn;
    }

    @Override
    public void hold(@Nullable Key key, Row row, long due, int marks) {
        add(key, row, due, marks, nextTurn);
    }

    @Override
    public void add(@Nullable Key key, Row row, long due, int marks, long turn) {
        int entry = entries.add(key, row, marks);
        queue.add(entry, due, turn);
        skipPast(turn);
        size++;
        if (key != null) {
            index.add(key, entry);
        } else {
            withoutKey++;
        }
    }

    @Override
    public void copyTo(Receiver receiver) {
        index.forEach(entry -> copy(entry, entries.key(entry), receiver));
        if (withoutKey > 0) {
            queue.forEach(entry -> {
                if (!entries.hasKey(entry)) {
                    copy(entry, null, receiver);
                }
            });
        }
    }

    private void copy(int entry, @Nullable Key key, Receiver receiver) {
        receiver.accept(
                key, entries.row(entry), entries.due(entry), entries.get(entry, Entries.MARKS), entries.turn(entry));
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public Cursor ascending(Key key, long from, long to) {
        return new Walk(index.firstFrom(key, from), Entries.NEXT_OF_KEY, from, to);
    }

    @Override
    public Cursor descending(Key key, long from, long to) {
        return new Walk(index.lastUpTo(key, to), Entries.PREVIOUS_OF_KEY, from, to);
    }

    @Override
    public long firstDue() {
        return queue.firstDue();
    }

    public boolean isLarge() {
        return index.isLarge();
    }

    public void prefetch(int[] hashes, int count) {
        prefetched += index.prefetch(hashes, count);
    }

    @Override
    public void handleFirst() {
        if (index.isLarge() && --untilPrefetch < 0) {
            untilPrefetch = dueHashes.length - 1;
            prefetch(dueHashes, queue.hashesAhead(dueHashes));
        }
        int entry = queue.takeFirst();
        falling.entry = entry;
        falling.settled = false;
        handler.onDue(falling);
        if (!falling.settled) {
            if (entries.hasKey(entry)) {
                index.remove(entry);
            } else {
                withoutKey--;
            }
            size--;
            entries.free(entry);
            falling.settled = true;
        }
    }

    private abstract class View implements Held {
        int entry = NONE;

        @Override
        public Row row() {
            return entries.row(entry);
        }

        @Override
        public long due() {
            return entries.due(entry);
        }

        @Override
        public int marks() {
            return entries.get(entry, Entries.MARKS);
        }

        @Override
        public void mark(int marks) {
            entries.set(entry, Entries.MARKS, marks);
        }
    }

    private final class Falling extends View implements Due {
        boolean settled = true;

        @Override
        public @Nullable Key key() {
            return entries.hasKey(entry) ? entries.key(entry) : null;
        }

        @Override
        public void postpone(long due) {
            queue.add(entry, due, nextTurn++);
            settled = true;
        }
    }

    private final class Walk extends View implements Cursor {
        private final int link;
        private final long from;
        private final long to;
        private int coming;

        Walk(int first, int link, long from, long to) {
            this.coming = first;
            this.link = link;
            this.from = from;
            this.to = to;
        }

        @Override
        public boolean next() {
            if (coming == NONE) {
                return false;
            }
            if (byTime) {
                long time = entries.time(coming);
                if (time < from || time > to) {
                    return false;
                }
            }
            entry = coming;
            coming = entries.get(entry, link);
            return true;
        }

        @Override
        public void release() {
            size--;
            index.remove(entry);
            if (entry == falling.entry && !falling.settled) {
                falling.settled = true;
                // The handler may still be reading the entry's key, which freeing leaves as it is.
                entries.free(entry);
            } else {
                queue.discard(entry);
            }
        }
    }
}
