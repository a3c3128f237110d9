package dev.braid.internal.formats.json;

import dev.braid.internal.core.bytes.ByteOutput;

/** Works on JSON text that is already known to be valid. */
final class JsonStrings {
    private JsonStrings() {}

    /** The value of four hexadecimal digits, or a negative number if they are not. */
    static int hexUnit(byte[] bytes, int from) {
        int unit = 0;
        for (int at = from; at < from + 4; at++) {
            unit = unit << 4 | (bytes[at] < 0 ? -1 : Character.digit(bytes[at], 16));
        }
        return unit;
    }

    /** Just past the closing quote of the string that opens at {@code quote}. */
    static int stringEnd(byte[] bytes, int quote) {
        int at = quote + 1;
        while (bytes[at] != '"') {
            at += bytes[at] == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    /** Replaces the contents of {@code out} with the JSON, less the white space between its tokens. */
    static void compact(byte[] bytes, int from, int to, ByteOutput out) {
        out.truncate(0);
        int written = from;
        int at = from;
        while (at < to) {
            if (bytes[at] == '"') {
                at = stringEnd(bytes, at);
            } else if (bytes[at++] <= ' ') {
                out.write(bytes, written, at - 1);
                written = at;
            }
        }
        out.write(bytes, written, to);
    }
}
