package dev.braid.internal.runtime.state.log;

import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.key.Key;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** The layout of a held row in a log: a header, the row, and then the key unless it is a part of the row. */
final class Entry {
    static final int HEADER_BYTES = 32;

    private static final int DUE = 0;
    private static final int LINK = 8;
    private static final int HASH = 12;
    private static final int MARKS = 16;
    private static final int SIZE = 20;
    private static final int KEY_START = 24;
    private static final int KEY_LENGTH = 28;

    // In place of a key's length.
    private static final int NO_KEY = -1;
    private static final int RELEASED = -2;

    private Entry() {}

    /** How many bytes {@link #write} needs. */
    static int sizeFor(@Nullable Key key, Row row, int rowBytes) {
        int keyBytes = key == null || isWithin(key, row, rowBytes) ? 0 : key.length();
        return (HEADER_BYTES + rowBytes + keyBytes + Pages.ALIGNMENT - 1) & -Pages.ALIGNMENT;
    }

    static void write(byte[] page, int at, int size, long due, int marks) {
        Words.putLong(page, at + DUE, due);
        Words.putLong(page, at + MARKS, pair(marks, size));
    }

    static void writeRow(byte[] page, int at, @Nullable Key key, Row row, int rowBytes) {
        System.arraycopy(row.bytes(), row.offset(), page, at + HEADER_BYTES, rowBytes);
        if (key == null) {
            Words.putInt(page, at + KEY_LENGTH, NO_KEY);
            return;
        }
        int keyStart = HEADER_BYTES + key.from() - row.offset();
        if (!isWithin(key, row, rowBytes)) {
            keyStart = HEADER_BYTES + rowBytes;
            key.copyTo(page, at + keyStart);
        }
        Words.putInt(page, at + HASH, key.hashCode());
        Words.putLong(page, at + KEY_START, pair(keyStart, key.length()));
    }

    static long due(byte[] page, int at) {
        return Words.getLong(page, at + DUE);
    }

    static int size(byte[] page, int at) {
        return Words.getInt(page, at + SIZE);
    }

    static int hash(byte[] page, int at) {
        return Words.getInt(page, at + HASH);
    }

    static int marks(byte[] page, int at) {
        return Words.getInt(page, at + MARKS);
    }

    static void setMarks(byte[] page, int at, int marks) {
        Words.putInt(page, at + MARKS, marks);
    }

    /** How far back the next entry of its chain is, in units of {@link Pages#ALIGNMENT}; 0 if there is none. */
    static int link(byte[] page, int at) {
        return Words.getInt(page, at + LINK);
    }

    static void setLink(byte[] page, int at, int link) {
        Words.putInt(page, at + LINK, link);
    }

    static Row row(byte[] page, int at) {
        return new Row(page, at + HEADER_BYTES);
    }

    static long time(byte[] page, int at) {
        return Row.timeAt(page, at + HEADER_BYTES);
    }

    /** A released entry has none. */
    static boolean hasKey(byte[] page, int at) {
        return Words.getInt(page, at + KEY_LENGTH) >= 0;
    }

    static @Nullable Key key(byte[] page, int at) {
        if (!hasKey(page, at)) {
            return null;
        }
        int start = at + Words.getInt(page, at + KEY_START);
        return new Key(page, start, start + Words.getInt(page, at + KEY_LENGTH), hash(page, at));
    }

    static boolean isUnder(Key key, byte[] page, int at) {
        return hash(page, at) == key.hashCode()
                && Words.getInt(page, at + KEY_LENGTH) == key.length()
                && key.isAt(page, at + Words.getInt(page, at + KEY_START));
    }

    static boolean isReleased(byte[] page, int at) {
        return Words.getInt(page, at + KEY_LENGTH) == RELEASED;
    }

    /** Its link stays, and so do the bytes of its row and key. */
    static void release(byte[] page, int at) {
        Words.putInt(page, at + KEY_LENGTH, RELEASED);
    }

    private static boolean isWithin(Key key, Row row, int rowBytes) {
        return key.bytes() == row.bytes()
                && key.from() >= row.offset()
                && key.from() + key.length() <= row.offset() + rowBytes;
    }

    private static long pair(int first, int second) {
        return (first & 0xFFFF_FFFFL) | (long) second << Integer.SIZE;
    }
}
