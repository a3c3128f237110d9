package dev.braid.internal.formats.cells;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.braid.internal.formats.text.NumberSyntax;
import java.util.Arrays;

/** Says which cells belong in a numeric column. */
public final class NumericCells {
    private static final byte[] LARGEST_LONG = "9223372036854775807".getBytes(US_ASCII);
    private static final byte[] SMALLEST_LONG = "-9223372036854775808".getBytes(US_ASCII);
    private static final byte[][] NO_NUMBER = {
        "NA".getBytes(US_ASCII), "N/A".getBytes(US_ASCII), "NULL".getBytes(US_ASCII), "NaN".getBytes(US_ASCII)
    };
    private static final int MOST_EXPONENT_DIGITS = 3;

    private NumericCells() {}

    /** Whether the cell is a number that loses nothing by being one: not 007, +4412, a 20-digit id or 12e45678. */
    public static boolean isNumber(byte[] bytes, int from, int to) {
        if (NumberSyntax.numberEnd(bytes, from) != to) {
            return false;
        }
        int digitsStart = to - 1;
        while (digitsStart > from && (char) (bytes[digitsStart - 1] - '0') <= 9) {
            digitsStart--;
        }
        if (digitsStart == from || (digitsStart == from + 1 && bytes[from] == '-')) {
            return to - from < LARGEST_LONG.length || fitsLong(bytes, from, to);
        }
        return bytes[digitsStart - 1] == '.' || to - digitsStart <= MOST_EXPONENT_DIGITS;
    }

    /** Whether the cell is one of the words that exports write for a missing number. */
    public static boolean meansNoNumber(byte[] bytes, int from, int to) {
        for (byte[] word : NO_NUMBER) {
            if (Arrays.equals(bytes, from, to, word, 0, word.length)) {
                return true;
            }
        }
        return false;
    }

    static boolean hasPoint(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] == '.') {
                return true;
            }
        }
        return false;
    }

    private static boolean fitsLong(byte[] bytes, int from, int to) {
        byte[] bound = bytes[from] == '-' ? SMALLEST_LONG : LARGEST_LONG;
        if (to - from != bound.length) {
            return to - from < bound.length;
        }
        return Arrays.compare(bytes, from, to, bound, 0, bound.length) <= 0;
    }
}
