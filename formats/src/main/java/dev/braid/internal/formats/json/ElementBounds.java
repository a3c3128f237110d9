package dev.braid.internal.formats.json;

import dev.braid.internal.formats.text.ByteSearch;
import java.util.BitSet;

/**
 * Finds where an element of an array ends, without checking it. A valid element's end is exact. A broken one's is the
 * likeliest place, so that its neighbours are not lost with it.
 */
final class ElementBounds {
    static final int INCOMPLETE = -1;

    private final BitSet isObjectAtDepth = new BitSet();
    private boolean broken;

    static boolean isSpace(int character) {
        return character == ' ' || character == '\n' || character == '\r' || character == '\t';
    }

    /** Whether the brackets or quotes of the element that was looked at last were out of order. */
    boolean wasBroken() {
        return broken;
    }

    /** Just past the element that starts at {@code from}, or {@link #INCOMPLETE} if it runs on past {@code to}. */
    int end(byte[] bytes, int from, int to) {
        broken = false;
        int depth = 0;
        int previous = 0;
        int at = from;
        while (at < to) {
            int character = bytes[at];
            boolean endsLooseValue = character == ',' || character == ']' || character == '\n' || character == '{';
            if (depth == 0 && at > from && endsLooseValue) {
                return trimmed(bytes, from, at);
            }
            if (character == '{' || character == '[') {
                if (character == '{' && depth > 0 && isObjectAtDepth.get(depth) && previous != ':') {
                    // An object where a name belongs is the next element: this one was never closed.
                    broken = true;
                    return trimmed(bytes, from, at);
                }
                isObjectAtDepth.set(++depth, character == '{');
            } else if (depth > 0 && (character == '}' || character == ']')) {
                depth = depthAfter(character, depth);
                if (depth == 0) {
                    return at + 1;
                }
            }
            if (!isSpace(character)) {
                previous = character;
            }
            at = character == '"' ? stringEnd(bytes, at, to) : at + 1;
        }
        return INCOMPLETE;
    }

    /** Where the next line that opens an object with this indentation starts, or {@link #INCOMPLETE}. */
    static int nextSibling(byte[] bytes, int from, int to, int indentation) {
        int lineFeed = ByteSearch.indexOf(bytes, from, to, '\n');
        while (lineFeed >= 0) {
            int at = lineFeed + 1;
            while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
                at++;
            }
            if (at < to && bytes[at] == '{' && at - lineFeed - 1 == indentation) {
                return trimmed(bytes, from, lineFeed);
            }
            lineFeed = ByteSearch.indexOf(bytes, at, to, '\n');
        }
        return INCOMPLETE;
    }

    /** Leaves out the space and commas at the end of an element, but never all of it. */
    static int trimmed(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from + 1 && (isSpace(bytes[end - 1]) || bytes[end - 1] == ',')) {
            end--;
        }
        return end;
    }

    private int depthAfter(int closer, int depth) {
        if (isObjectAtDepth.get(depth) == (closer == '}')) {
            return depth - 1;
        }
        broken = true;
        // A brace also closes the arrays that were left open within its object. A stray bracket closes nothing.
        return closer == '}' ? Math.max(0, isObjectAtDepth.previousSetBit(depth) - 1) : depth;
    }

    /** Just past the string, or only past its quote if it does not end as a string should. */
    private int stringEnd(byte[] bytes, int quote, int to) {
        int at = quote + 1;
        while (at < to && bytes[at] != '"' && bytes[at] != '\n') {
            at += bytes[at] == '\\' ? 2 : 1;
        }
        int next = at + 1;
        while (next < to && bytes[next] == ' ') {
            next++;
        }
        if (at < to && bytes[at] == '\n') {
            broken = true;
            return quote + 1;
        }
        if (next >= to) {
            return to;
        }
        if (":,}]\r\n\t".indexOf(bytes[next]) < 0) {
            broken = true;
            return quote + 1;
        }
        return at + 1;
    }
}
