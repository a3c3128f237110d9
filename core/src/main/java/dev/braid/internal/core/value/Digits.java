package dev.braid.internal.core.value;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;

/** Reads and spells whole numbers eight digits at a time, a digit in each byte of a little-endian word. */
public final class Digits {
    private static final long ZEROS = 0x3030303030303030L;
    private static final int HUNDRED_MILLION = 100_000_000;
    private static final int MOST_DIGITS = 19;

    private Digits() {}

    /** The value of a run of digits that fits a long; -1 for anything else. */
    public static long read(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length > Long.BYTES && length <= 2 * Long.BYTES) {
            long high = readFirst(Words.getLong(bytes, from), length - Long.BYTES);
            long low = readEight(Words.getLong(bytes, to - Long.BYTES));
            return (high | low) < 0 ? -1 : high * HUNDRED_MILLION + low;
        }
        if (length > 0 && length <= Long.BYTES && from <= bytes.length - Long.BYTES) {
            return readFirst(Words.getLong(bytes, from), length);
        }
        return length > MOST_DIGITS ? -1 : readOneByOne(bytes, from, to);
    }

    /** Spells a number that is not negative. */
    public static void write(long value, ByteOutput out) {
        if (value >= HUNDRED_MILLION) {
            write(value / HUNDRED_MILLION, out);
            writeLast(spread((int) (value % HUNDRED_MILLION)), Long.BYTES, out);
        } else {
            long digits = spread((int) value);
            writeLast(digits, Math.max(1, Long.BYTES - Long.numberOfTrailingZeros(digits) / Byte.SIZE), out);
        }
    }

    private static void writeLast(long digits, int count, ByteOutput out) {
        int at = out.claim(Long.BYTES);
        Words.putLong(out.array(), at, (digits | ZEROS) >>> (Byte.SIZE * (Long.BYTES - count)));
        out.truncate(at + count);
    }

    /** Splits eight digits into fours, pairs and ones, all lanes at once. The products and shifts divide by 100 and 10. */
    private static long spread(int value) {
        long fours = value / 10_000 | (long) (value % 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - 100 * hundreds) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | (pairs - 10 * tens) << 8;
    }

    /** Reads the first one to eight digits of a word, by putting zeros before them. */
    private static long readFirst(long word, int count) {
        int shift = Byte.SIZE * (Long.BYTES - count);
        return readEight((word << shift) | (ZEROS & ((1L << shift) - 1)));
    }

    /** The reverse of {@link #spread}; -1 for a byte that is no digit. */
    private static long readEight(long word) {
        long digits = word - ZEROS;
        if (((digits | (digits + 0x7676767676767676L)) & 0x8080808080808080L) != 0) {
            return -1;
        }
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    private static long readOneByOne(byte[] bytes, int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        // Nineteen digits can pass the sign bit, but not wrap all the way round.
        return Math.max(value, -1);
    }
}
