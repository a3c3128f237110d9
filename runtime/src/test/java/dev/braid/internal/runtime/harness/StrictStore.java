package dev.braid.internal.runtime.harness;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * State as a partitioned engine keeps it: one key is visible at a time, nothing but bytes is kept, and all of it can be
 * saved and given to a new operator. An operator that passes here owes nothing to the heap.
 */
public final class StrictStore implements Store {
    private final Scope scope = new Scope();
    private final List<List<StrictShelf.Entry>> entriesByShelf = new ArrayList<>();
    private final List<Map<Key, Row>> rowsByValue = new ArrayList<>();
    private final List<StrictShelf> shelves = new ArrayList<>();
    private int valuesDeclared;
    private long now = Times.START;

    @Override
    public Shelf shelf(Shelf.Order order, Shelf.DueHandler handler) {
        if (shelves.size() == entriesByShelf.size()) {
            entriesByShelf.add(new ArrayList<>());
        }
        StrictShelf shelf = new StrictShelf(scope, entriesByShelf.get(shelves.size()), order, handler);
        shelves.add(shelf);
        return shelf;
    }

    @Override
    public <T> KeyedValue<T> value(KeyedValue.Codec<T> codec) {
        if (valuesDeclared == rowsByValue.size()) {
            rowsByValue.add(new HashMap<>());
        }
        Map<Key, Row> rows = rowsByValue.get(valuesDeclared++);
        return new KeyedValue<>() {
            @Override
            public T get(Key key) {
                scope.requireVisible(key);
                return rows.containsKey(key) ? codec.restore(rows.get(key).value(0)) : null;
            }

            @Override
            public void put(Key key, T value) {
                scope.requireVisible(key);
                RowBuilder row = new RowBuilder();
                row.begin(1, Row.NO_TIME, false);
                row.addValue(codec.save(value));
                rows.put(key.copy(), row.finish().copy());
            }

            @Override
            public void remove(Key key) {
                scope.requireVisible(key);
                rows.remove(key);
            }
        };
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void call(Key partition, Runnable call) {
        scope.run(partition, call);
    }

    @Override
    public boolean handleDue(long clock) {
        StrictShelf firstShelf = null;
        StrictShelf.Entry first = null;
        for (StrictShelf shelf : shelves) {
            StrictShelf.Entry entry = shelf.firstDue().orElse(null);
            if (entry != null && (first == null || entry.due < first.due)) {
                firstShelf = shelf;
                first = entry;
            }
        }
        if (first == null || (first.due >= clock && clock != Times.END)) {
            now = clock;
            return false;
        }
        now = Math.max(now, first.due);
        firstShelf.handle(first);
        return true;
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    /** How many rows and values are kept. */
    public int size() {
        return entriesByShelf.stream().mapToInt(List::size).sum()
                + rowsByValue.stream().mapToInt(Map::size).sum();
    }

    @Override
    public void reopen(Consumer<Store> declaring) {
        declaring.accept(restore(save()));
    }

    @Override
    public String toString() {
        return "the strict store";
    }

    private byte[] save() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeLong(now);
            out.writeInt(entriesByShelf.size());
            for (List<StrictShelf.Entry> entries : entriesByShelf) {
                out.writeInt(entries.size());
                for (StrictShelf.Entry entry : entries) {
                    writeEntry(entry, out);
                }
            }
            out.writeInt(rowsByValue.size());
            for (Map<Key, Row> rows : rowsByValue) {
                out.writeInt(rows.size());
                for (Map.Entry<Key, Row> row : rows.entrySet()) {
                    writeBytes(Scope.bytes(row.getKey()), out);
                    writeBytes(row.getValue().bytes(), out);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** A store whose shelves and values, once they are declared again, have the saved contents. */
    private static StrictStore restore(byte[] saved) {
        StrictStore store = new StrictStore();
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(saved))) {
            store.now = in.readLong();
            for (int shelves = in.readInt(); shelves > 0; shelves--) {
                List<StrictShelf.Entry> entries = new ArrayList<>();
                for (int count = in.readInt(); count > 0; count--) {
                    entries.add(readEntry(in));
                }
                store.entriesByShelf.add(entries);
            }
            for (int values = in.readInt(); values > 0; values--) {
                Map<Key, Row> rows = new HashMap<>();
                for (int count = in.readInt(); count > 0; count--) {
                    rows.put(readKey(in), readRow(in));
                }
                store.rowsByValue.add(rows);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return store;
    }

    private static void writeEntry(StrictShelf.Entry entry, DataOutputStream out) throws IOException {
        out.writeBoolean(entry.partition != null);
        if (entry.partition != null) {
            writeBytes(Scope.bytes(entry.partition), out);
        }
        out.writeBoolean(entry.searchable);
        writeBytes(entry.row.bytes(), out);
        out.writeLong(entry.due);
        out.writeInt(entry.marks);
        out.writeLong(entry.heldAt);
        out.writeLong(entry.queuedAt);
    }

    private static StrictShelf.Entry readEntry(DataInputStream in) throws IOException {
        StrictShelf.Entry entry = new StrictShelf.Entry();
        entry.partition = in.readBoolean() ? readKey(in) : null;
        entry.searchable = in.readBoolean();
        entry.row = readRow(in);
        entry.due = in.readLong();
        entry.marks = in.readInt();
        entry.heldAt = in.readLong();
        entry.queuedAt = in.readLong();
        return entry;
    }

    private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static Key readKey(DataInputStream in) throws IOException {
        byte[] bytes = in.readNBytes(in.readInt());
        return new Key(bytes, 0, bytes.length);
    }

    private static Row readRow(DataInputStream in) throws IOException {
        return new Row(in.readNBytes(in.readInt()), 0);
    }
}
