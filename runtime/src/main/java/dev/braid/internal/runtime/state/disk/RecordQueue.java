package dev.braid.internal.runtime.state.disk;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Any number of records, taken in the order of their sort keys as unsigned bytes. A record is the length of its sort key,
 * that key, and a body. Those that are added wait in one buffer, which becomes a sorted run when it is full or read.
 */
public final class RecordQueue {
    private static final int FIRST_BUFFER_BYTES = 256;
    private static final int FIRST_RECORDS = 4;

    /** What sorting takes for each record: its start, and two copies each of its prefix and its number. */
    private static final int SORTING_BYTES = 28;

    private final int mostBytes;
    private final RunQueue<byte[]> runs;
    private byte[] buffer = {};

    /** Each ends where the next starts. */
    private int[] starts = {0};

    private int waiting;
    private long size;

    public RecordQueue(Scratch scratch) {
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

    /** The sort key must have at least eight bytes, and it is fastest if those tell most records apart. */
    public void add(ByteOutput sortKey, byte[] body, int from, int to) {
        int length = Integer.BYTES + sortKey.size() + to - from;
        if (starts[waiting] + (long) length + (long) waiting * SORTING_BYTES > mostBytes) {
            writeRun();
        }
        makeRoom(length);
        int at = starts[waiting];
        Words.putInt(buffer, at, sortKey.size());
        System.arraycopy(sortKey.array(), 0, buffer, at + Integer.BYTES, sortKey.size());
        System.arraycopy(body, from, buffer, at + Integer.BYTES + sortKey.size(), to - from);
        starts[++waiting] = at + length;
        size++;
    }

    public long size() {
        return size;
    }

    /** The least record, which may be kept; null if there is none. */
    public byte @Nullable [] first() {
        settle();
        return runs.first();
    }

    /** Removes the record that {@link #first} has just given. */
    public void removeFirst() {
        runs.removeFirst();
        size--;
    }

    /** Gives every record in order, and keeps them. */
    public void forEach(Consumer<byte[]> action) {
        settle();
        RunQueue<byte[]> view = runs.view();
        for (byte[] record = view.first(); record != null; record = view.first()) {
            action.accept(record);
            view.removeFirst();
        }
    }

    public void retainIf(Predicate<byte[]> wanted) {
        settle();
        runs.retainIf(record -> {
            boolean kept = wanted.test(record);
            size -= kept ? 0 : 1;
            return kept;
        });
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
    }

    private void makeRoom(int length) {
        int needed = starts[waiting] + length;
        if (needed > buffer.length) {
            int doubled = Math.min(mostBytes, Math.max(FIRST_BUFFER_BYTES, 2 * buffer.length));
            buffer = Arrays.copyOf(buffer, Math.max(needed, doubled));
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
