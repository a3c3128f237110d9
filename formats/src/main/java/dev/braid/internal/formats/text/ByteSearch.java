package dev.braid.internal.formats.text;

import dev.braid.internal.core.bytes.Words;

/** Searches eight bytes at a time. A "mark" is the high bit of a byte in a little-endian word. */
public final class ByteSearch {
    private static final long ONES = 0x0101010101010101L;
    private static final long MARKS = 0x8080808080808080L;

    private ByteSearch() {}

    /** A word with the character in each of its bytes. */
    public static long repeat(int character) {
        return ONES * character;
    }

    /** Marks the bytes that equal those of {@code repeated}. Only the first mark is sure to be right. */
    public static long markEqual(long word, long repeated) {
        long difference = word ^ repeated;
        return (difference - ONES) & ~difference & MARKS;
    }

    /** Marks quotes, backslashes and all that is not printable ASCII. Only the first mark is sure to be right. */
    public static long markNotPlain(long word) {
        long quotes = (word ^ (ONES * '"')) - ONES;
        long backslashes = (word ^ (ONES * '\\')) - ONES;
        long controls = word - ONES * ' ';
        long pastTilde = word | (word + ONES);
        return (quotes | backslashes | controls | pastTilde) & MARKS;
    }

    /** Marks all but the ASCII digits. Only the first mark is sure to be right. */
    public static long markNotDigit(long word) {
        return ((word - ONES * '0') | (word + ONES * (0x7F - '9')) | word) & MARKS;
    }

    /** Which byte has the first mark, or 8 if none has. */
    public static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** Where an ASCII character first occurs, or -1. */
    public static int indexOf(byte[] bytes, int from, int to, int character) {
        long repeated = repeat(character);
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long marks = markEqual(Words.getLong(bytes, at), repeated);
            if (marks != 0) {
                return at + firstMarked(marks);
            }
        }
        for (; at < to; at++) {
            if (bytes[at] == character) {
                return at;
            }
        }
        return -1;
    }

    /** Where the last whole line ends, just past its line feed; {@code from} if there is none. */
    public static int wholeLinesEnd(byte[] bytes, int from, int to) {
        int at = to;
        while (at > from && bytes[at - 1] != '\n') {
            at--;
        }
        return at;
    }

    public static int countLineFeeds(byte[] bytes, int from, int to) {
        int count = 0;
        int at = from;
        // Short calls get compiled sooner than one long loop, which must first be replaced while it runs.
        for (; at <= to - 512; at += 512) {
            count += countLineFeedsIn512(bytes, at);
        }
        for (; at < to; at++) {
            if (bytes[at] == '\n') {
                count++;
            }
        }
        return count;
    }

    private static int countLineFeedsIn512(byte[] bytes, int from) {
        int count = 0;
        for (int offset = 0; offset < 512; offset += Long.BYTES) {
            long difference = Words.getLong(bytes, from + offset) ^ (ONES * '\n');
            count += Long.bitCount(~(((difference & ~MARKS) + ~MARKS) | difference) & MARKS);
        }
        return count;
    }
}
