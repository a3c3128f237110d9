package dev.braid.internal.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends compact JSON to a buffer. Jackson's generator cannot take a row's UTF-8 bytes at the cost of a copy. */
public final class JsonWriter {
    private static final String HEX = "0123456789abcdef";

    private JsonWriter() {}

    public static String toJson(@Nullable Object value) {
        ByteOutput out = new ByteOutput(64);
        value(value, out);
        return out.toString();
    }

    public static void value(@Nullable Object value, ByteOutput out) {
        if (value == null) {
            out.writeUtf8("null");
        } else if (value instanceof Number || value instanceof Boolean) {
            out.writeUtf8(Values.text(value));
        } else if (value instanceof List<?> elements) {
            array(elements, out);
        } else if (value instanceof Map<?, ?> members) {
            object(members, out);
        } else {
            string(Values.text(value), out);
        }
    }

    public static void string(String text, ByteOutput out) {
        out.write('"');
        int written = 0;
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            int character = text.codePointAt(at);
            // Half of a surrogate pair has no UTF-8 form, and survives only as an escape.
            if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
                escaped(text.substring(written, at), out);
                escape(character, out);
                written = at + 1;
            }
        }
        escaped(text.substring(written), out);
        out.write('"');
    }

    /** Writes UTF-8 text as a JSON string. */
    public static void string(byte[] text, int from, int to, ByteOutput out) {
        out.write('"');
        escaped(text, from, to, out);
        out.write('"');
    }

    private static void escaped(String text, ByteOutput out) {
        byte[] bytes = text.getBytes(UTF_8);
        escaped(bytes, 0, bytes.length, out);
    }

    private static void escaped(byte[] text, int from, int to, ByteOutput out) {
        int written = from;
        for (int at = from; at < to; at++) {
            int character = text[at] & 0xFF;
            if (character < ' ' || character == '"' || character == '\\') {
                out.write(text, written, at);
                escape(character, out);
                written = at + 1;
            }
        }
        out.write(text, written, to);
    }

    private static void escape(int character, ByteOutput out) {
        out.write('\\');
        switch (character) {
            case '"', '\\' -> out.write(character);
            case '\n' -> out.write('n');
            case '\r' -> out.write('r');
            case '\t' -> out.write('t');
            default -> {
                out.write('u');
                for (int shift = 12; shift >= 0; shift -= 4) {
                    out.write(HEX.charAt((character >> shift) & 0xF));
                }
            }
        }
    }

    private static void array(List<?> elements, ByteOutput out) {
        out.write('[');
        for (int index = 0; index < elements.size(); index++) {
            if (index > 0) {
                out.write(',');
            }
            value(elements.get(index), out);
        }
        out.write(']');
    }

    private static void object(Map<?, ?> members, ByteOutput out) {
        out.write('{');
        int start = out.size();
        for (Map.Entry<?, ?> member : members.entrySet()) {
            if (out.size() > start) {
                out.write(',');
            }
            string(member.getKey().toString(), out);
            out.write(':');
            value(member.getValue(), out);
        }
        out.write('}');
    }
}
