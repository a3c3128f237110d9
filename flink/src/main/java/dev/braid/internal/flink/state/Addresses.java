package dev.braid.internal.flink.state;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.runtime.state.disk.SortKeys;
import dev.braid.row.Row;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where each thing is in a partition's {@link SortedPages}.
 *
 * <pre>
 * DUE   | due | shelf | turn     ->  a keyless row's record, or KEYED, the place's number and the key
 * ROW   | shelf | key | place    ->  a keyed row's record
 * VALUE | index | key            ->  the value, as a row of one cell
 * </pre>
 *
 * A place is a number that grows with each row, after the row's time and stamp if the shelf is in time order. A turn is
 * the place with a new number for each postponement. A record is {@code RECORD | due | marks | turn's number | row}.
 */
final class Addresses {
    static final int RECORD_DUE_AT = 1;
    static final int RECORD_MARKS_AT = RECORD_DUE_AT + Long.BYTES;
    static final int RECORD_TURN_AT = RECORD_MARKS_AT + Integer.BYTES;
    static final int RECORD_ROW_AT = RECORD_TURN_AT + Long.BYTES;

    /** Above every byte that can follow a time or a key in an address. */
    private static final int PAST_ALL = 0xFF;

    private static final byte DUE = 0;
    private static final byte ROW = 1;
    private static final byte VALUE = 2;
    private static final byte RECORD = 0;
    private static final byte KEYED = 1;
    private static final int DUE_SHELF_AT = 1 + Long.BYTES;
    private static final int DUE_TURN_AT = DUE_SHELF_AT + Integer.BYTES;
    private static final int POINTER_KEY_AT = 1 + Long.BYTES;
    private static final int KEY_BYTES_AT = 1 + 3 * Integer.BYTES;

    private final ByteOutput out = new ByteOutput(128);

    byte[] place(boolean inTimeOrder, Row row, long number) {
        out.truncate(0);
        if (inTimeOrder) {
            SortKeys.addTimeAndStamp(row, out);
        }
        SortKeys.addLong(number, out);
        return out.toByteArray();
    }

    byte[] due(long due, int shelf, byte[] turn) {
        out.truncate(0);
        out.write(DUE);
        SortKeys.addLong(due, out);
        SortKeys.addInt(shelf, out);
        out.write(turn);
        return out.toByteArray();
    }

    byte[] row(int shelf, Key key, byte[] place) {
        start(ROW, shelf, key);
        out.write(place);
        return out.toByteArray();
    }

    /** Is below every row of the key from this time on, or above every one up to it. */
    byte[] bound(int shelf, Key key, long time, boolean above) {
        start(ROW, shelf, key);
        SortKeys.addLong(time, out);
        if (above) {
            out.write(PAST_ALL);
        }
        return out.toByteArray();
    }

    byte[] value(int index, Key key) {
        start(VALUE, index, key);
        return out.toByteArray();
    }

    static byte[] record(long due, int marks, byte[] turn, Row row) {
        byte[] record = new byte[RECORD_ROW_AT + row.sizeInBytes()];
        record[0] = RECORD;
        Words.putLong(record, RECORD_DUE_AT, due);
        Words.putInt(record, RECORD_MARKS_AT, marks);
        System.arraycopy(turn, turn.length - Long.BYTES, record, RECORD_TURN_AT, Long.BYTES);
        System.arraycopy(row.bytes(), row.offset(), record, RECORD_ROW_AT, row.sizeInBytes());
        return record;
    }

    static byte[] pointerTo(Key key, byte[] place) {
        byte[] pointer = new byte[POINTER_KEY_AT + key.length()];
        pointer[0] = KEYED;
        System.arraycopy(place, place.length - Long.BYTES, pointer, 1, Long.BYTES);
        key.copyTo(pointer, POINTER_KEY_AT);
        return pointer;
    }

    /** The key that the value of a due entry names, if it is not the row itself. */
    static @Nullable Key keyIn(byte[] value) {
        return value[0] == KEYED ? new Key(value, POINTER_KEY_AT, value.length) : null;
    }

    static boolean isDue(byte[] address) {
        return address[0] == DUE;
    }

    static long dueOf(byte[] address) {
        return Long.reverseBytes(Words.getLong(address, 1)) ^ Long.MIN_VALUE;
    }

    static int shelfOfDue(byte[] address) {
        return Integer.reverseBytes(Words.getInt(address, DUE_SHELF_AT));
    }

    /** The place of the keyed row that a due entry points to. */
    static byte[] placeOf(SortedPages.Entry due) {
        return renumbered(due.address(), DUE_TURN_AT, due.value(), 1);
    }

    static byte[] turnOf(byte[] rowAddress, Key key, byte[] record) {
        return renumbered(rowAddress, KEY_BYTES_AT + key.length(), record, RECORD_TURN_AT);
    }

    private static byte[] renumbered(byte[] address, int from, byte[] value, int numberAt) {
        byte[] end = Arrays.copyOfRange(address, from, address.length);
        System.arraycopy(value, numberAt, end, end.length - Long.BYTES, Long.BYTES);
        return end;
    }

    private void start(byte kind, int index, Key key) {
        out.truncate(0);
        out.write(kind);
        SortKeys.addInt(index, out);
        SortKeys.addKey(key, out);
    }
}
