package dev.braid.internal.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Checks UTF-8 as RFC 3629 defines it: no overlong forms, no surrogates, nothing past U+10FFFF. */
public final class Utf8 {
    private static final int EXCERPT_BYTES = 1000;

    private Utf8() {}

    /** Where the character that starts at {@code at} ends, or -1 if it is invalid. An ASCII byte must follow it. */
    public static int characterEnd(byte[] bytes, int at) {
        int lead = bytes[at] & 0xFF;
        if (lead < 0x80) {
            return at + 1;
        }
        int second = bytes[at + 1] & 0xFF;
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        if (lead < 0xC2 || lead > 0xF4 || second < least || second > most) {
            return -1;
        }
        if (lead < 0xE0) {
            return at + 2;
        }
        if (!continues(bytes[at + 2])) {
            return -1;
        }
        if (lead < 0xF0) {
            return at + 3;
        }
        return continues(bytes[at + 3]) ? at + 4 : -1;
    }

    /** Where the text starts, past the byte order mark that some programs put first. */
    public static int byteOrderMarkEnd(byte[] bytes) {
        boolean marked =
                bytes.length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF;
        return marked ? 3 : 0;
    }

    /** The text, with a replacement character for whatever is invalid. */
    public static String decode(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    /** The start of a text that may be too long to show. */
    public static String excerpt(byte[] bytes, int from, int to) {
        if (to - from <= EXCERPT_BYTES) {
            return decode(bytes, from, to);
        }
        int end = from + EXCERPT_BYTES;
        while (end > from && continues(bytes[end])) {
            end--;
        }
        return decode(bytes, from, end) + "...";
    }

    private static boolean continues(byte unit) {
        return (unit & 0xC0) == 0x80;
    }
}
