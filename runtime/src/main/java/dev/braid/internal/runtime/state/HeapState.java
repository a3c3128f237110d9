package dev.braid.internal.runtime.state;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One step's state, in memory. */
public final class HeapState {
    /** The most keys to prefetch at once. */
    public static final int PREFETCH_KEYS = 256;

    private static final int FORMAT = 1;

    private final List<HeapValue<?>> values = new ArrayList<>();
    private HeapShelf[] shelves = {};
    private long now = Times.START;

    public Shelf shelf(Shelf.Order order, Shelf.DueHandler handler) {
        HeapShelf shelf = new HeapShelf(order, handler);
        shelves = Arrays.copyOf(shelves, shelves.length + 1);
        shelves[shelves.length - 1] = shelf;
        return shelf;
    }

    public <T> KeyedValue<T> value(KeyedValue.Codec<T> codec) {
        HeapValue<T> value = new HeapValue<>(codec);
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

    public long heldRows() {
        return Arrays.stream(shelves).mapToLong(HeapShelf::size).sum();
    }

    public long keyedValues() {
        return values.stream().mapToLong(HeapValue::size).sum();
    }

    public void save(StateWriter out) {
        out.writeLong(FORMAT);
        out.writeLong(now);
        out.writeLong(shelves.length);
        out.writeLong(values.size());
        for (HeapShelf shelf : shelves) {
            shelf.copyTo(SavedRows.writer(out));
            SavedRows.end(out);
        }
        for (HeapValue<?> value : values) {
            value.save(out);
        }
    }

    /** Fills the shelves and values, which have been declared as they were when they were saved, and are empty. */
    public void restore(StateReader in, UnaryOperator<Row> relayout) {
        int format = in.readInt();
        if (format != FORMAT) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "A step's state was saved in format " + format + ", and this Braid reads format " + FORMAT + ".",
                    "Run the Braid that saved it, or remove the state folder to start afresh.");
        }
        now = in.readLong();
        if (in.readInt() != shelves.length || in.readInt() != values.size()) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "A step's state was saved by a step of another kind.",
                    "Undo the change to the job, or remove the state folder to start afresh.");
        }
        for (HeapShelf shelf : shelves) {
            SavedRows.read(in, relayout, shelf::add);
        }
        for (HeapValue<?> value : values) {
            value.restore(in);
        }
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
