package dev.braid.internal.core.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.value.Digits;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import java.util.Base64;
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
            // This is their text, which needs no normalizing.
            out.write(Base64.getEncoder().encode(bytes));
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
