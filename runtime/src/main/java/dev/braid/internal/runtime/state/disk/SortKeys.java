package dev.braid.internal.runtime.state.disk;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.key.Key;
import dev.braid.row.Row;
import dev.braid.row.Stamps;

/** Writes the parts of keys that are compared as unsigned bytes. */
public final class SortKeys {
    private SortKeys() {}

    public static void addInt(int unsigned, ByteOutput out) {
        int at = out.claim(Integer.BYTES);
        Words.putInt(out.array(), at, Integer.reverseBytes(unsigned));
    }

    public static void addLong(long signed, ByteOutput out) {
        int at = out.claim(Long.BYTES);
        Words.putLong(out.array(), at, Long.reverseBytes(signed ^ Long.MIN_VALUE));
    }

    /** Equal keys come together, and no key's bytes start with another's. */
    public static void addKey(Key key, ByteOutput out) {
        addInt(key.hashCode(), out);
        addInt(key.length(), out);
        out.write(key.bytes(), key.from(), key.from() + key.length());
    }

    /** Orders as {@link Stamps#compareInTime} does. */
    public static void addTimeAndStamp(Row row, ByteOutput out) {
        addLong(row.time(), out);
        Stamps.writeTerminated(row, out);
    }
}
