package dev.braid.internal.runtime.state.spilled;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.runtime.state.disk.RecordQueue;
import dev.braid.internal.runtime.state.heap.StoredShelf;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** A held row as it is on disk, at the end of an array: a header, the key and the row. */
final class SpilledRow {
    private static final int DUE = 0;
    private static final int TURN = 8;
    private static final int NUMBER = 16;
    private static final int MARKS = 24;
    private static final int KEY_LENGTH = 28;
    private static final int HEADER_BYTES = 32;
    private static final int NO_KEY = -1;

    final byte[] bytes;
    final int from;

    SpilledRow(byte[] bytes, int from) {
        this.bytes = bytes;
        this.from = from;
    }

    static SpilledRow inRecord(byte[] record) {
        return new SpilledRow(record, RecordQueue.bodyOf(record));
    }

    /** Replaces the output's bytes with the row's. */
    static void write(@Nullable Key key, Row row, long due, int marks, long turn, long number, ByteOutput out) {
        out.truncate(0);
        out.claim(HEADER_BYTES);
        Words.putLong(out.array(), DUE, due);
        Words.putLong(out.array(), TURN, turn);
        Words.putLong(out.array(), NUMBER, number);
        Words.putInt(out.array(), MARKS, marks);
        Words.putInt(out.array(), KEY_LENGTH, key == null ? NO_KEY : key.length());
        if (key != null) {
            out.write(key.bytes(), key.from(), key.from() + key.length());
        }
        out.write(row.bytes(), row.offset(), row.offset() + row.sizeInBytes());
    }

    long due() {
        return Words.getLong(bytes, from + DUE);
    }

    long turn() {
        return Words.getLong(bytes, from + TURN);
    }

    /** Tells it from all others of its shelf, and counts up within each key. Unlike its turn, it never changes. */
    long number() {
        return Words.getLong(bytes, from + NUMBER);
    }

    int marks() {
        return Words.getInt(bytes, from + MARKS);
    }

    boolean hasKey() {
        return keyLength() != NO_KEY;
    }

    @Nullable
    Key key() {
        return hasKey() ? new Key(bytes, from + HEADER_BYTES, from + HEADER_BYTES + keyLength()) : null;
    }

    Row row() {
        return new Row(bytes, from + HEADER_BYTES + Math.max(0, keyLength()));
    }

    /** Where it ends, which is before the end of the array only while it is being written. */
    int to() {
        Row row = row();
        return row.offset() + row.sizeInBytes();
    }

    void setDue(long due, long turn) {
        Words.putLong(bytes, from + DUE, due);
        Words.putLong(bytes, from + TURN, turn);
    }

    void setMarks(int marks) {
        Words.putInt(bytes, from + MARKS, marks);
    }

    void copyTo(StoredShelf.Receiver receiver) {
        receiver.accept(key(), row(), due(), marks(), turn());
    }

    private int keyLength() {
        return Words.getInt(bytes, from + KEY_LENGTH);
    }
}
