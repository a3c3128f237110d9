package dev.braid.internal.runtime.state;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.runtime.state.disk.Table;
import dev.braid.internal.runtime.state.heap.Footprint;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value for each key. Those that were put since the last spill are objects on the heap, and hide any copy on disk. */
final class StepValue<T> implements KeyedValue<T> {
    // Java cannot say how large an object is, so it is guessed from the bytes of a few, now and then.
    private static final int ENTRY_BYTES = 128;
    private static final int HEAP_BYTES_PER_SAVED_BYTE = 3;
    private static final int SAMPLED_VALUES = 16;
    private static final int LEAST_PUTS_PER_SAMPLE = 1024;

    /** Puts that each add less than this cannot spend a budget unseen, so a large budget needs few samples. */
    private static final int LARGE_PUT_BYTES = 32 << 10;

    private final Codec<T> codec;
    private final Allowance allowance;
    private final Footprint footprint;
    private final long putsPerSample;
    private final RowBuilder encoded = new RowBuilder();
    private Map<Key, T> recent = new HashMap<>();
    private @Nullable Table spilled;
    private long size;
    private long typicalBytes = ENTRY_BYTES;
    private long putsUntilSample;

    /** The key that was last looked for on disk, since a put nearly always follows and must know what was found. */
    private @Nullable Key sought;

    private boolean soughtWasFound;

    StepValue(Codec<T> codec, Allowance allowance) {
        this.codec = codec;
        this.allowance = allowance;
        this.footprint = allowance.newPart();
        this.putsPerSample = Math.max(LEAST_PUTS_PER_SAMPLE, allowance.scratch().budgetBytes() / LARGE_PUT_BYTES);
        this.putsUntilSample = putsPerSample;
    }

    @Override
    public @Nullable T get(Key key) {
        T value = recent.get(key);
        byte[] bytes = value == null ? readSpilled(key) : null;
        return bytes == null ? value : decode(new Row(bytes, 0));
    }

    @Override
    public void put(Key key, T value) {
        // The key is only lent, so it is copied the first time.
        if (recent.replace(key, value) == null) {
            recent.put(key.copy(), value);
            size += isSpilled(key) ? 0 : 1;
            weigh();
        }
        if (--putsUntilSample == 0) {
            sample();
        }
    }

    @Override
    public void remove(Key key) {
        boolean wasSpilled = isSpilled(key);
        if (wasSpilled) {
            requireNonNull(spilled).remove(spilled.addressOf(key));
            sought = null;
        }
        if (recent.remove(key) != null || wasSpilled) {
            size--;
            weigh();
        }
        if (size == 0) {
            spilled = null;
        }
    }

    long size() {
        return size;
    }

    long heapBytes() {
        return footprint.bytes();
    }

    void spill() {
        if (spilled == null) {
            spilled = allowance.newTable();
        }
        for (Map.Entry<Key, T> entry : recent.entrySet()) {
            Row row = encode(entry.getValue());
            spilled.put(spilled.addressOf(entry.getKey()), row.bytes(), row.offset(), row.offset() + row.sizeInBytes());
        }
        // One value that is over the budget by itself would otherwise be written again after every row.
        typicalBytes = recent.size() <= SAMPLED_VALUES ? ENTRY_BYTES : typicalBytes;
        forgetRecent();
    }

    void save(StateWriter out) {
        recent.forEach((key, value) -> write(key, encode(value), out));
        if (spilled != null) {
            spilled.scanAll((address, bytes) -> {
                Key key = Table.keyOf(address);
                if (!recent.containsKey(key)) {
                    write(key, new Row(bytes, 0), out);
                }
                return true;
            });
        }
        out.writeBoolean(false);
    }

    void restore(StateReader in, Runnable afterEach) {
        while (in.readBoolean()) {
            put(SavedRows.readKey(in), decode(in.readRow()));
            afterEach.run();
        }
    }

    void clear() {
        if (spilled != null) {
            spilled.drop();
        }
        spilled = null;
        size = 0;
        forgetRecent();
    }

    private void forgetRecent() {
        recent = new HashMap<>();
        sought = null;
        footprint.set(0);
    }

    private boolean isSpilled(Key key) {
        return spilled != null && (key.equals(sought) ? soughtWasFound : readSpilled(key) != null);
    }

    private byte @Nullable [] readSpilled(Key key) {
        if (spilled == null) {
            return null;
        }
        byte[] bytes = spilled.get(spilled.addressOf(key));
        sought = key.copy();
        soughtWasFound = bytes != null;
        return bytes;
    }

    /** It takes as many more puts as it wrote bytes before it samples again, so that large values cost no more. */
    private void sample() {
        long bytes = 0;
        int count = 0;
        for (Iterator<Map.Entry<Key, T>> all = recent.entrySet().iterator();
                all.hasNext() && count < SAMPLED_VALUES;
                count++) {
            Map.Entry<Key, T> entry = all.next();
            bytes += entry.getKey().length() + savedBytes(entry.getValue());
        }
        typicalBytes = ENTRY_BYTES + HEAP_BYTES_PER_SAVED_BYTE * bytes / count;
        putsUntilSample = Math.max(putsPerSample, bytes);
        weigh();
    }

    private int savedBytes(T value) {
        try {
            return encode(value).sizeInBytes();
        } catch (RuntimeException e) {
            // A user's object that cannot be saved must not fail a job that never needs to save it.
            return ENTRY_BYTES;
        }
    }

    /** Only a change of some size is passed on, since each is reported to a budget that threads share. */
    private void weigh() {
        long bytes = recent.size() * typicalBytes;
        if (Math.abs(bytes - footprint.bytes()) > footprint.bytes() / 16) {
            footprint.set(bytes);
        }
    }

    private Row encode(T value) {
        encoded.restart(1, Row.NO_TIME, false);
        encoded.addValue(codec.save(value));
        return encoded.finish();
    }

    private T decode(Row row) {
        return codec.restore(requireNonNull(row.value(0)));
    }

    private static void write(Key key, Row row, StateWriter out) {
        out.writeBoolean(true);
        SavedRows.writeKey(key, out);
        out.writeRow(row);
    }
}
