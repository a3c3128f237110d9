package dev.braid.internal.core.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads and writes little-endian numbers at any offset of a byte array. */
public final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    /** How much {@link #copyLoosely} moves at once, if both arrays have that much room. */
    public static final int LOOSE_BYTES = 2 * Long.BYTES;

    private Words() {}

    public static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    public static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static int getInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void putInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Compares two runs as unsigned bytes. {@link Arrays#compareUnsigned} is slow to start on so few as keys have. */
    public static int compare(byte[] first, int firstAt, byte[] second, int secondAt, int length) {
        int lastWord = length - Long.BYTES;
        if (lastWord < 0) {
            return compareFew(first, firstAt, second, secondAt, length);
        }
        int at = 0;
        long firstWord;
        long secondWord;
        do {
            // The last word may overlap the one before it.
            at = Math.min(at, lastWord);
            firstWord = getLong(first, firstAt + at);
            secondWord = getLong(second, secondAt + at);
            at += Long.BYTES;
        } while (firstWord == secondWord && at < length);
        return Long.compareUnsigned(Long.reverseBytes(firstWord), Long.reverseBytes(secondWord));
    }

    private static int compareFew(byte[] first, int firstAt, byte[] second, int secondAt, int length) {
        if (firstAt + Long.BYTES > first.length || secondAt + Long.BYTES > second.length) {
            return Arrays.compareUnsigned(first, firstAt, firstAt + length, second, secondAt, secondAt + length);
        }
        long wanted = ~(-1L >>> (Byte.SIZE * length));
        return Long.compareUnsigned(
                Long.reverseBytes(getLong(first, firstAt)) & wanted,
                Long.reverseBytes(getLong(second, secondAt)) & wanted);
    }

    /**
     * As {@link System#arraycopy} between two arrays, but it may overwrite up to 16 bytes past the end of the copy. Most
     * cells are that short, and two moves take a fraction of the time that choosing how to copy them does.
     */
    public static void copyLoosely(byte[] source, int from, byte[] target, int at, int length) {
        if (((LOOSE_BYTES - length) | (source.length - LOOSE_BYTES - from) | (target.length - LOOSE_BYTES - at)) >= 0) {
            long first = getLong(source, from);
            long second = getLong(source, from + Long.BYTES);
            putLong(target, at, first);
            putLong(target, at + Long.BYTES, second);
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }
}
