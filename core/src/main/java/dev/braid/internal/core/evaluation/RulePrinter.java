package dev.braid.internal.core.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.evaluation.Members.Span;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.core.value.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Rewrites compact JSON as eKuiper prints it: keys in order, and numbers as the shortest spelling of a double. */
final class RulePrinter {
    /** A decimal with no more digits than this is already the shortest spelling of its nearest double. */
    private static final int DIGITS_THAT_A_DOUBLE_KEEPS = 15;

    private RulePrinter() {}

    static void object(Map<String, Span> members, ByteOutput out) {
        List<Map.Entry<String, Span>> sorted = new ArrayList<>(members.entrySet());
        sorted.sort((first, second) -> compareCodePoints(first.getKey(), second.getKey()));
        out.write('{');
        for (int index = 0; index < sorted.size(); index++) {
            if (index > 0) {
                out.write(',');
            }
            JsonWriter.string(sorted.get(index).getKey(), out);
            out.write(':');
            value(sorted.get(index).getValue(), out);
        }
        out.write('}');
    }

    private static void value(Span json, ByteOutput out) {
        switch (json.bytes()[json.from()]) {
            case '{' -> object(Members.of(json), out);
            case '[' -> array(Members.elements(json), out);
            case '"', 't', 'f', 'n' -> out.write(json.bytes(), json.from(), json.to());
            default -> number(json.bytes(), json.from(), json.to(), out);
        }
    }

    private static void array(List<Span> elements, ByteOutput out) {
        out.write('[');
        for (int index = 0; index < elements.size(); index++) {
            if (index > 0) {
                out.write(',');
            }
            value(elements.get(index), out);
        }
        out.write(']');
    }

    /** A whole number that is written out keeps every digit: it may be an id that no double can hold. */
    private static void number(byte[] bytes, int from, int to, ByteOutput out) {
        int point = to;
        for (int at = from; at < to; at++) {
            if (bytes[at] == 'e' || bytes[at] == 'E') {
                asDouble(bytes, from, to, out);
                return;
            }
            point = bytes[at] == '.' ? at : point;
        }
        int end = to;
        while (end > point && bytes[end - 1] == '0') {
            end--;
        }
        if (end <= point + 1) {
            out.write(bytes, from, point);
        } else if (end - from <= DIGITS_THAT_A_DOUBLE_KEEPS && !mayBeTiny(bytes, point)) {
            out.write(bytes, from, end);
        } else {
            asDouble(bytes, from, to, out);
        }
    }

    /** Below a millionth, a number gets an exponent. */
    private static boolean mayBeTiny(byte[] bytes, int point) {
        return bytes[point - 1] == '0' && bytes[point + 1] == '0';
    }

    private static void asDouble(byte[] bytes, int from, int to, ByteOutput out) {
        double value = Double.parseDouble(new String(bytes, from, to - from, UTF_8));
        if (Double.isFinite(value)) {
            out.writeUtf8(Numbers.spell(value));
        } else {
            out.write(bytes, from, to);
        }
    }

    /** The order of the names' UTF-8, which is not that of {@link String#compareTo}. */
    private static int compareCodePoints(String first, String second) {
        for (int at = 0; at < Math.min(first.length(), second.length()); at++) {
            if (first.charAt(at) != second.charAt(at)) {
                return Integer.compare(first.codePointAt(at), second.codePointAt(at));
            }
        }
        return first.length() - second.length();
    }
}
