package dev.braid.internal.runtime.state.spilled;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.runtime.state.disk.RecordQueue;
import dev.braid.internal.runtime.state.disk.RunQueue;
import dev.braid.internal.runtime.state.disk.Scratch;
import dev.braid.internal.runtime.state.disk.SortKeys;
import dev.braid.internal.runtime.state.heap.Footprint;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows on disk in the order in which they fall due. Sorted runs cannot be changed, so a change is one more record with the
 * row's sort key, and the last such record counts. One with no body says that the row has gone.
 */
final class DueRows {
    private final boolean byTime;
    private final Supplier<RecordQueue> queues;
    private final ByteOutput sortKey = new ByteOutput(64);
    private RecordQueue queue;

    /** The last record of the first row, once all of that row's have been taken from the queue. */
    private byte @Nullable [] first;

    DueRows(boolean byTime, Scratch scratch, Footprint footprint) {
        this.byTime = byTime;
        this.queues = () -> new RecordQueue(scratch, footprint);
        this.queue = queues.get();
    }

    /** How many records it has, whether they still count or not. */
    long records() {
        return queue.size();
    }

    /** Adds a row, or replaces the one with its due time and turn. */
    void put(SpilledRow row) {
        addRecord(row, row.to());
    }

    void remove(SpilledRow row) {
        addRecord(row, row.from);
    }

    /** There must be one. */
    SpilledRow first() {
        while (first == null) {
            byte[] last = takeLastOfEqual(queue::first, queue::removeFirst);
            first = isRow(last) ? last : null;
        }
        return SpilledRow.inRecord(first);
    }

    SpilledRow takeFirst() {
        SpilledRow row = first();
        first = null;
        return row;
    }

    void forEach(Consumer<SpilledRow> action) {
        forEachRecord(record -> action.accept(SpilledRow.inRecord(record)));
    }

    /** Frees the room of the records that no longer count. */
    void compact() {
        RecordQueue compacted = queues.get();
        try {
            forEachRecord(compacted::add);
        } catch (RuntimeException e) {
            compacted.clear();
            throw e;
        }
        queue.clear();
        queue = compacted;
    }

    /** Gives up its buffer. */
    void settle() {
        queue.settle();
    }

    void clear() {
        queue.clear();
        first = null;
    }

    private void addRecord(SpilledRow row, int to) {
        sortKey.truncate(0);
        SortKeys.addLong(row.due(), sortKey);
        if (byTime) {
            SortKeys.addTimeAndStamp(row.row(), sortKey);
        }
        SortKeys.addLong(row.turn(), sortKey);
        if (first != null && RecordQueue.compare(first, sortKey) >= 0) {
            putFirstBack();
        }
        queue.add(sortKey, row.bytes, row.from, to);
    }

    private void putFirstBack() {
        if (first != null) {
            queue.add(first);
            first = null;
        }
    }

    private void forEachRecord(Consumer<byte[]> action) {
        putFirstBack();
        RunQueue<byte[]> view = queue.view();
        while (view.first() != null) {
            byte[] last = takeLastOfEqual(view::first, view::removeFirst);
            if (isRow(last)) {
                action.accept(last);
            }
        }
    }

    private static byte[] takeLastOfEqual(Supplier<byte @Nullable []> peek, Runnable take) {
        byte[] last = requireNonNull(peek.get());
        take.run();
        for (byte[] next = peek.get(); next != null && RecordQueue.haveOneSortKey(last, next); next = peek.get()) {
            last = next;
            take.run();
        }
        return last;
    }

    private static boolean isRow(byte[] record) {
        return RecordQueue.bodyOf(record) < record.length;
    }
}
