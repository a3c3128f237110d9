package dev.braid.internal.core.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.value.JsonEscapes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Splits a compact, valid JSON object or array into its members, leaving each value as the bytes that it is. */
final class Members {
    /** A value's JSON text. */
    @SuppressWarnings("ArrayRecordComponent") // A view that is never compared; a copy would defeat it.
    record Span(byte[] bytes, int from, int to) {
        /** Written as null where a field must be written. */
        static final Span MISSING = new Span("null".getBytes(UTF_8), 0, 4);

        @SuppressWarnings("ReferenceEquality") // A null that a record spells out has the same text.
        boolean isMissing() {
            return this == MISSING;
        }

        boolean isNull() {
            return bytes[from] == 'n';
        }
    }

    private Members() {}

    /** Of two members with one name, the later wins. */
    static Map<String, Span> of(Span object) {
        Map<String, Span> members = new LinkedHashMap<>();
        byte[] bytes = object.bytes();
        int at = object.from() + 1;
        while (at < object.to() - 1) {
            int nameEnd = stringEnd(bytes, at);
            int valueEnd = valueEnd(bytes, nameEnd + 1);
            members.put(JsonEscapes.decode(bytes, at, nameEnd), new Span(bytes, nameEnd + 1, valueEnd));
            at = valueEnd + 1;
        }
        return members;
    }

    static List<Span> elements(Span array) {
        List<Span> elements = new ArrayList<>();
        int at = array.from() + 1;
        while (at < array.to() - 1) {
            int end = valueEnd(array.bytes(), at);
            elements.add(new Span(array.bytes(), at, end));
            at = end + 1;
        }
        return elements;
    }

    private static int stringEnd(byte[] bytes, int quote) {
        int at = quote + 1;
        while (bytes[at] != '"') {
            at += bytes[at] == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    /** As {@link #stringEnd}, but -1 if the string has an escape. */
    static int unescapedStringEnd(byte[] bytes, int quote) {
        int at = quote + 1;
        while (bytes[at] != '"' && bytes[at] != '\\') {
            at++;
        }
        return bytes[at] == '"' ? at + 1 : -1;
    }

    static int valueEnd(byte[] bytes, int from) {
        int at = from;
        int depth = 0;
        while (depth > 0 || (bytes[at] != ',' && bytes[at] != '}' && bytes[at] != ']')) {
            byte character = bytes[at];
            if (character == '{' || character == '[') {
                depth++;
            } else if (character == '}' || character == ']') {
                depth--;
            }
            at = character == '"' ? stringEnd(bytes, at) : at + 1;
        }
        return at;
    }
}
