package dev.braid.internal.runtime.state.disk;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.runtime.state.heap.Footprint;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Any number of records, taken in the order of their sort keys as unsigned bytes. A record is the length of its sort key,
 * that key, and a body. Equal ones come as they were added. New records wait in one buffer, which becomes a sorted run when
 * it is full or the least of them is wanted.
 */
public final class RecordQueue {
    private static final int FIRST_BUFFER_BYTES = 256;
    private static final int FIRST_RECORDS = 4;

    /** What sorting takes for each record: its start, and two copies each of its prefix and its number. */
    private static final int SORTING_BYTES = 28;

    private final int mostBytes;
    private final Footprint footprint;
    private final RunQueue<byte[]> runs;
    private byte[] buffer = {};

    /** Each ends where the next starts. */
    private int[] starts = {0};

    private int waiting;
    private int leastWaitingAt;
    private long size;

    public RecordQueue(Scratch scratch, Footprint whole) {
        this.footprint = new Footprint(whole);
        this.mostBytes = scratch.sortBytes();
        this.runs = new RunQueue<>(scratch, record -> record, (first, second) -> compare(first, 0, second, 0));
    }

    /** Where a record's body starts. */
    public static int bodyOf(byte[] record) {
        return Integer.BYTES + Words.getInt(record, 0);
    }

    /** The first eight bytes of a record's sort key, as a big-endian number. */
    public static long prefixOf(byte[] record) {
        return prefix(record, 0);
    }

    /** Compares a record's sort key with another. */
    public static int compare(byte[] record, ByteOutput sortKey) {
        return Arrays.compareUnsigned(record, Integer.BYTES, bodyOf(record), sortKey.array(), 0, sortKey.size());
    }

    public static boolean haveOneSortKey(byte[] first, byte[] second) {
        return compare(first, 0, second, 0) == 0;
    }

    /** The sort key must have at least eight bytes, and it is fastest if those tell most records apart. */
    public void add(ByteOutput sortKey, byte[] body, int from, int to) {
        int at = claim(Integer.BYTES + sortKey.size() + to - from);
        Words.putInt(buffer, at, sortKey.size());
        System.arraycopy(sortKey.array(), 0, buffer, at + Integer.BYTES, sortKey.size());
        System.arraycopy(body, from, buffer, at + Integer.BYTES + sortKey.size(), to - from);
        noteAdded(at);
    }

    /** Adds a record that a queue has given. */
    public void add(byte[] record) {
        int at = claim(record.length);
        System.arraycopy(record, 0, buffer, at, record.length);
        noteAdded(at);
    }

    public long size() {
        return size;
    }

    /** The least record, which may be kept; null if there is none. */
    public byte @Nullable [] first() {
        byte[] first = runs.first();
        if (waiting > 0 && (first == null || compare(buffer, leastWaitingAt, first, 0) < 0)) {
            settle();
            return runs.first();
        }
        return first;
    }

    /** Removes the record that {@link #first} has just given. */
    public void removeFirst() {
        runs.removeFirst();
        size--;
    }

    /** Every record in order, which takes none from this queue, and serves only until it changes. */
    public RunQueue<byte[]> view() {
        settle();
        return runs.view();
    }

    /** Sorts what has been added, and gives up the buffer. */
    public void settle() {
        if (waiting > 0) {
            writeRun();
            dropBuffer();
        }
    }

    public void clear() {
        runs.clear();
        dropBuffer();
        size = 0;
    }

    private void dropBuffer() {
        buffer = new byte[0];
        starts = new int[1];
        waiting = 0;
        footprint.set(0);
    }

    /** Makes room for one more record, and says where it starts. */
    private int claim(int length) {
        if (waiting > 0 && starts[waiting] + (long) length + (long) waiting * SORTING_BYTES > mostBytes) {
            writeRun();
        }
        makeRoom(length);
        int at = starts[waiting];
        starts[++waiting] = at + length;
        return at;
    }

    private void noteAdded(int at) {
        if (waiting == 1 || compare(buffer, at, buffer, leastWaitingAt) < 0) {
            leastWaitingAt = at;
        }
        size++;
    }

    private void makeRoom(int length) {
        int needed = starts[waiting] + length;
        if (needed > buffer.length) {
            int doubled = Math.min(mostBytes, Math.max(FIRST_BUFFER_BYTES, 2 * buffer.length));
            buffer = Arrays.copyOf(buffer, Math.max(needed, doubled));
            footprint.set(buffer.length);
        }
        if (waiting + 1 == starts.length) {
            starts = Arrays.copyOf(starts, Math.max(FIRST_RECORDS, 2 * starts.length));
        }
    }

    private void writeRun() {
        long[] prefixes = new long[waiting];
        Arrays.setAll(prefixes, record -> prefix(buffer, starts[record]));
        int[] sorted =
                PrefixSort.sort(prefixes, (first, second) -> compare(buffer, starts[first], buffer, starts[second]));
        runs.addRun(out -> {
            for (int record : sorted) {
                out.append(buffer, starts[record], starts[record + 1]);
            }
        });
        waiting = 0;
    }

    private static long prefix(byte[] bytes, int record) {
        return Long.reverseBytes(Words.getLong(bytes, record + Integer.BYTES));
    }

    private static int compare(byte[] first, int firstAt, byte[] second, int secondAt) {
        int byPrefix = Long.compareUnsigned(prefix(first, firstAt), prefix(second, secondAt));
        if (byPrefix != 0) {
            return byPrefix;
        }
        int firstKey = firstAt + Integer.BYTES;
        int secondKey = secondAt + Integer.BYTES;
        return Arrays.compareUnsigned(
                first,
                firstKey,
                firstKey + Words.getInt(first, firstAt),
                second,
                secondKey,
                secondKey + Words.getInt(second, secondAt));
    }
}
