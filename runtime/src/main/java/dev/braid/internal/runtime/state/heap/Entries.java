package dev.braid.internal.runtime.state.heap;

import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.key.Key;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import org.jspecify.annotations.Nullable;

/**
 * Held rows in an {@link Arena}. An entry is a header, then the row, then the key. The header links it into two lists:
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
    private static final int SIZE = 36;
    private static final int TURN = 40;
    private static final int HEADER_BYTES = 48;
    private static final int NO_KEY = -1;

    private static final int TYPICAL_BYTES = 120;

    private final Arena arena;

    Entries(Footprint footprint) {
        this.arena = new Arena(footprint);
    }

    /** Copies a row and its key into a new entry, whose due time and links the caller sets. */
    int add(@Nullable Key key, Row row, int marks) {
        int keyLength = key == null ? 0 : key.length();
        int rowSize = row.sizeInBytes();
        int size = HEADER_BYTES + rowSize + keyLength;
        int entry = arena.allocate(size);
        byte[] page = arena.page(entry);
        int at = Arena.offset(entry);
        Words.putInt(page, at + MARKS, marks);
        Words.putInt(page, at + SIZE, size);
        Words.putInt(page, at + KEY_LENGTH, key == null ? NO_KEY : keyLength);
        if (key != null) {
            Words.putInt(page, at + HASH, key.hashCode());
            key.copyTo(page, at + HEADER_BYTES + rowSize);
        }
        System.arraycopy(row.bytes(), row.offset(), page, at + HEADER_BYTES, rowSize);
        return entry;
    }

    void free(int entry) {
        arena.free(entry, get(entry, SIZE));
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

    /** Counts up as entries join the due queue, and so settles the ties that nothing else does. */
    long turn(int entry) {
        return Words.getLong(arena.page(entry), Arena.offset(entry) + TURN);
    }

    void setDue(int entry, long due, long turn) {
        Words.putLong(arena.page(entry), Arena.offset(entry) + TURN, turn);
        Words.putLong(arena.page(entry), Arena.offset(entry) + DUE, due);
    }

    Row row(int entry) {
        return new Row(arena.page(entry), Arena.offset(entry) + HEADER_BYTES);
    }

    /** Reads from each part of an entry, to bring it into the processor's cache. */
    int touch(int entry) {
        byte[] page = arena.page(entry);
        int at = Arena.offset(entry);
        int last = page.length - 1;
        return page[at] + page[Math.min(at + TYPICAL_BYTES / 2, last)] + page[Math.min(at + TYPICAL_BYTES, last)];
    }

    long time(int entry) {
        return row(entry).time();
    }

    boolean hasKey(int entry) {
        return get(entry, KEY_LENGTH) != NO_KEY;
    }

    Key key(int entry) {
        int end = Arena.offset(entry) + get(entry, SIZE);
        return new Key(arena.page(entry), end - get(entry, KEY_LENGTH), end, get(entry, HASH));
    }

    boolean keyEquals(int entry, Key key) {
        byte[] page = arena.page(entry);
        int at = Arena.offset(entry);
        int end = at + Words.getInt(page, at + SIZE);
        return key.matches(page, end - Words.getInt(page, at + KEY_LENGTH), end);
    }

    /** Of two entries that are due together, whether the first is handled first. */
    boolean winsTie(int first, int second, boolean byTime) {
        int order = byTime ? compareInTime(first, second) : 0;
        return order != 0 ? order < 0 : turn(first) < turn(second);
    }

    int compareInTime(int first, int second) {
        return Stamps.compareInTime(row(first), row(second));
    }
}
