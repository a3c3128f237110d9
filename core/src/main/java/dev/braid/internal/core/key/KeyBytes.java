package dev.braid.internal.core.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.value.Digits;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Spells values as key bytes. The markers are bytes that UTF-8 never holds, so no text can imitate one. */
final class KeyBytes {
    private static final int SEPARATOR = 0xFF;
    private static final int NULL = 0xFE;
    private static final int ARRAY = 0xFD;
    private static final int OBJECT = 0xFC;
    private static final int CLOSE = 0xFB;
    private static final int HALF_PAIR = 0xFA;

    private static final byte PADDING = '=';
    private static final byte[] BASE64 =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".getBytes(UTF_8);

    private KeyBytes() {}

    static void separate(ByteOutput out) {
        out.write(SEPARATOR);
    }

    /** Whether the cell's bytes already are its key, as they are for most ids and names. */
    static boolean isOwnKey(Row row, int slot) {
        CellType type = row.type(slot);
        return type == CellType.PLAIN_TEXT
                || (type == CellType.NUMBER && Digits.read(row.bytes(), row.start(slot), row.end(slot)) >= 0);
    }

    static void write(@Nullable Object value, ByteOutput out) {
        if (value == null) {
            out.write(NULL);
        } else if (value instanceof byte[] bytes) {
            writeBytes(bytes, 0, bytes.length, out);
        } else if (value instanceof Number number) {
            out.writeUtf8(Numbers.shortestSpelling(number));
        } else if (value instanceof List<?> elements) {
            out.write(ARRAY);
            for (Object element : elements) {
                write(element, out);
                separate(out);
            }
            out.write(CLOSE);
        } else if (value instanceof Map<?, ?> members) {
            out.write(OBJECT);
            writeMembers(members, out);
            out.write(CLOSE);
        } else {
            writeText(Values.normalize(Values.text(value)), out);
        }
    }

    /** Their key is their text, in Base64. The JDK's encoder takes only whole arrays, and so would cost two. */
    static void writeBytes(byte[] bytes, int from, int to, ByteOutput out) {
        int at = out.claim((to - from + 2) / 3 * 4);
        byte[] text = out.array();
        int next = from;
        for (; next + 2 < to; next += 3, at += 4) {
            Words.putInt(text, at, base64(bytes[next], bytes[next + 1], bytes[next + 2]));
        }
        if (next + 1 < to) {
            Words.putInt(text, at, base64(bytes[next], bytes[next + 1], 0));
            text[at + 3] = PADDING;
        } else if (next < to) {
            Words.putInt(text, at, base64(bytes[next], 0, 0));
            text[at + 2] = PADDING;
            text[at + 3] = PADDING;
        }
    }

    /** The four letters of three bytes, as a little-endian word. */
    private static int base64(int first, int second, int third) {
        int bits = (first & 0xFF) << 16 | (second & 0xFF) << 8 | (third & 0xFF);
        return BASE64[bits >>> 18]
                | BASE64[(bits >>> 12) & 63] << 8
                | BASE64[(bits >>> 6) & 63] << 16
                | BASE64[bits & 63] << 24;
    }

    /** The order of fields does not matter, and a missing field is the same as a null one. */
    private static void writeMembers(Map<?, ?> members, ByteOutput out) {
        for (Map.Entry<?, ?> member : new TreeMap<>(members).entrySet()) {
            if (member.getValue() != null) {
                write(member.getKey(), out);
                separate(out);
                write(member.getValue(), out);
                separate(out);
            }
        }
    }

    private static void writeText(String text, ByteOutput out) {
        byte[] bytes = text.getBytes(UTF_8);
        // Encoding turns half of a surrogate pair into '?', which would make different texts equal.
        boolean lossless = !hasQuestionMark(bytes) || new String(bytes, UTF_8).equals(text);
        if (lossless) {
            out.write(bytes);
        } else {
            out.write(HALF_PAIR);
            JsonWriter.string(text, out);
        }
    }

    private static boolean hasQuestionMark(byte[] bytes) {
        for (byte next : bytes) {
            if (next == '?') {
                return true;
            }
        }
        return false;
    }
}
