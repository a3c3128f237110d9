package dev.braid.internal.runtime.state;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Shelf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step's state, in memory. */
public final class HeapState {
    /** The most keys to prefetch at once. */
    public static final int PREFETCH_KEYS = 256;

    private final List<HeapValue<?>> values = new ArrayList<>();
    private HeapShelf[] shelves = {};
    private long now = Times.START;

    public Shelf shelf(Shelf.Order order, Shelf.DueHandler handler) {
        HeapShelf shelf = new HeapShelf(order, handler);
        shelves = Arrays.copyOf(shelves, shelves.length + 1);
        shelves[shelves.length - 1] = shelf;
        return shelf;
    }

    public <T> KeyedValue<T> value() {
        HeapValue<T> value = new HeapValue<>();
        values.add(value);
        return value;
    }

    /** Every row due before this time has been handled. */
    public long now() {
        return now;
    }

    /** Hands over, in order, every row that is due before the clock; at the end of time, every row. */
    public void advance(long clock) {
        for (HeapShelf shelf = firstDue(clock); shelf != null; shelf = firstDue(clock)) {
            now = Math.max(now, shelf.firstDue());
            shelf.handleFirst();
        }
        now = clock;
    }

    /** Whether there are so many keys that {@link #prefetch} saves more than it costs. */
    public boolean isLarge() {
        for (HeapShelf shelf : shelves) {
            if (shelf.isLarge()) {
                return true;
            }
        }
        return false;
    }

    /** Says that keys with these hashes are about to be looked up. It changes nothing but how long that takes. */
    public void prefetch(int[] hashes, int count) {
        for (HeapShelf shelf : shelves) {
            if (shelf.isLarge()) {
                shelf.prefetch(hashes, count);
            }
        }
    }

    /** The earliest time at which a row is due; {@link Times#END} if none is before the end. */
    public long firstDue() {
        long first = Times.END;
        for (HeapShelf shelf : shelves) {
            first = Math.min(first, shelf.firstDue());
        }
        return first;
    }

    public boolean isEmpty() {
        return Arrays.stream(shelves).allMatch(HeapShelf::isEmpty)
                && values.stream().allMatch(HeapValue::isEmpty);
    }

    private @Nullable HeapShelf firstDue(long clock) {
        HeapShelf first = null;
        long earliest = clock;
        for (HeapShelf shelf : shelves) {
            long due = shelf.firstDue();
            if (due < earliest || (first == null && clock == Times.END && !shelf.isEmpty())) {
                first = shelf;
                earliest = due;
            }
        }
        return first;
    }
}
