package dev.braid.internal.formats.text;

import dev.braid.internal.core.bytes.Words;

/** JSON's grammar for numbers, which is also that of a row's number cells. */
public final class NumberSyntax {
    private NumberSyntax() {}

    /** Where the number that starts at {@code from} ends, or -1 if none does. Something must follow it. */
    public static int numberEnd(byte[] bytes, int from) {
        int at = bytes[from] == '-' ? from + 1 : from;
        at = bytes[at] == '0' ? at + 1 : digitsEnd(bytes, at);
        if (at > 0 && bytes[at] == '.') {
            at = digitsEnd(bytes, at + 1);
        }
        return at > 0 && (bytes[at] | 0x20) == 'e' ? exponentEnd(bytes, at + 1) : at;
    }

    private static int exponentEnd(byte[] bytes, int from) {
        return digitsEnd(bytes, bytes[from] == '-' || bytes[from] == '+' ? from + 1 : from);
    }

    private static int digitsEnd(byte[] bytes, int from) {
        int at = from;
        if (from < bytes.length - 2 * Long.BYTES) {
            // Most numbers end within two words, and are measured without a branch for each digit.
            int first = ByteSearch.firstMarked(ByteSearch.markNotDigit(Words.getLong(bytes, from)));
            if (first < Long.BYTES) {
                return first == 0 ? -1 : from + first;
            }
            at += Long.BYTES + ByteSearch.firstMarked(ByteSearch.markNotDigit(Words.getLong(bytes, from + Long.BYTES)));
        }
        while ((char) (bytes[at] - '0') <= 9) {
            at++;
        }
        return at == from ? -1 : at;
    }
}
