package dev.braid.internal.formats.message;

/**
 * Packs a message's number, and a record's number within it, into a part and an offset that sort in that order. The
 * part holds the upper half of the message's number, so no stream runs long enough to use them up.
 */
public final class MessagePositions {
    /** Enough for one record in every byte of the largest payload. */
    private static final int RECORD_BITS = 28;

    private MessagePositions() {}

    /** Such as {@code readings:7} for the seventh message, or {@code readings:7.2} for the second record in it. */
    public static String describe(String source, int part, long offset) {
        long message = ((long) part << Integer.SIZE) | (offset >>> RECORD_BITS);
        return source + ":" + message + (record(offset) == 0 ? "" : "." + record(offset));
    }

    /** The number to give a message so that its records have this part. Their offsets start again after 2^32 messages. */
    public static long inPart(int part, long message) {
        return ((long) part << Integer.SIZE) | (message & 0xFFFF_FFFFL);
    }

    static int part(long message) {
        return (int) (message >>> Integer.SIZE);
    }

    static long offset(long message) {
        return (message & 0xFFFF_FFFFL) << RECORD_BITS;
    }

    /** From 1, or 0 for a record that is the whole message. */
    static long record(long offset) {
        return offset & ((1L << RECORD_BITS) - 1);
    }
}
