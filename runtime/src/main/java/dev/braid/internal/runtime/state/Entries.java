package dev.braid.internal.runtime.state;

import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.key.Key;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import org.jspecify.annotations.Nullable;

/**
 * Held rows in an {@link Arena}. An entry is a header, then the key, then the row. The header links it into two lists:
 * its shelf's, in due order, and its key's.
 */
final class Entries {
    static final int NEXT_DUE = 8;
    static final int PREVIOUS_DUE = 12;
    static final int NEXT_OF_KEY = 16;
    static final int PREVIOUS_OF_KEY = 20;
    static final int HASH = 24;
    static final int MARKS = 28;

    private static final int DUE = 0;
    private static final int KEY_LENGTH = 32;
    private static final int HEADER_BYTES = 36;
    private static final int NO_KEY = -1;

    private final Arena arena = new Arena();

    /** Copies a row and its key into a new entry, whose due time and links the caller sets. */
    int add(@Nullable Key key, Row row, int marks) {
        int keyLength = key == null ? 0 : key.length();
        int rowSize = row.sizeInBytes();
        int entry = arena.allocate(HEADER_BYTES + keyLength + rowSize);
        byte[] page = arena.page(entry);
        int at = Arena.offset(entry);
        Words.putInt(page, at + MARKS, marks);
        Words.putInt(page, at + KEY_LENGTH, key == null ? NO_KEY : keyLength);
        if (key != null) {
            Words.putInt(page, at + HASH, key.hashCode());
            key.copyTo(page, at + HEADER_BYTES);
        }
        System.arraycopy(row.bytes(), row.offset(), page, at + HEADER_BYTES + keyLength, rowSize);
        return entry;
    }

    void free(int entry) {
        Row row = row(entry);
        arena.free(entry, row.offset() - Arena.offset(entry) + row.sizeInBytes());
    }

    int get(int entry, int field) {
        return Words.getInt(arena.page(entry), Arena.offset(entry) + field);
    }

    void set(int entry, int field, int value) {
        Words.putInt(arena.page(entry), Arena.offset(entry) + field, value);
    }

    long due(int entry) {
        return Words.getLong(arena.page(entry), Arena.offset(entry) + DUE);
    }

    void setDue(int entry, long due) {
        Words.putLong(arena.page(entry), Arena.offset(entry) + DUE, due);
    }

    Row row(int entry) {
        byte[] page = arena.page(entry);
        int at = Arena.offset(entry);
        return new Row(page, at + HEADER_BYTES + Math.max(0, Words.getInt(page, at + KEY_LENGTH)));
    }

    long time(int entry) {
        return row(entry).time();
    }

    boolean hasKey(int entry) {
        return get(entry, KEY_LENGTH) != NO_KEY;
    }

    Key key(int entry) {
        int from = Arena.offset(entry) + HEADER_BYTES;
        return new Key(arena.page(entry), from, from + get(entry, KEY_LENGTH), get(entry, HASH));
    }

    boolean keyEquals(int entry, Key key) {
        int from = Arena.offset(entry) + HEADER_BYTES;
        return key.matches(arena.page(entry), from, from + get(entry, KEY_LENGTH));
    }

    int compareInTime(int first, int second) {
        return Stamps.compareInTime(row(first), row(second));
    }
}
