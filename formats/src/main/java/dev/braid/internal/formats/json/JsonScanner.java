package dev.braid.internal.formats.json;

import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.formats.text.ByteSearch;
import dev.braid.internal.formats.text.NumberSyntax;
import dev.braid.internal.formats.text.Utf8;
import dev.braid.row.CellType;

/**
 * Steps over JSON values, checking all of RFC 8259 and UTF-8. Each method returns where its part ends, or {@link
 * #REFUSED}. None checks for the end of the record: a byte that no JSON accepts must stand there, with padding after it.
 */
final class JsonScanner {
    static final int REFUSED = -1;

    // Kinds of value, as numbers because storing a reference costs a write barrier.
    static final int ABSENT = 0;
    static final int NULL = 1;
    static final int BOOLEAN = 2;
    static final int NUMBER = 3;
    static final int NESTED = 4;
    static final int ESCAPED_STRING = 5;
    static final int PLAIN_STRING = 6;
    static final int UNICODE_STRING = 7;

    private static final CellType[] CELL_TYPES = {
        CellType.MISSING,
        CellType.NULL,
        CellType.BOOLEAN,
        CellType.NUMBER,
        CellType.JSON,
        CellType.JSON,
        CellType.PLAIN_TEXT,
        CellType.TEXT
    };
    private static final int TRUE_WORD = 't' | 'r' << 8 | 'u' << 16 | 'e' << 24;
    private static final int ALSE_WORD = 'a' | 'l' << 8 | 's' << 16 | 'e' << 24;
    private static final int NULL_WORD = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;

    /** Deeper values are left to the fallback, so that this scanner's recursion stays shallow. */
    private static final int DEEPEST = 64;

    private final boolean lineFeedIsSpace;
    private final int deepest;
    private int kind;
    private boolean sawSpace;

    JsonScanner(boolean lineFeedIsSpace, int nestingLimit) {
        this.lineFeedIsSpace = lineFeedIsSpace;
        this.deepest = Math.min(nestingLimit, DEEPEST);
    }

    static CellType cellType(int kind) {
        return CELL_TYPES[kind];
    }

    /** The kind of the value that was scanned last. */
    int kind() {
        return kind;
    }

    /** Whether there has been white space between tokens since {@link #forgetSpace}. */
    boolean sawSpace() {
        return sawSpace;
    }

    void forgetSpace() {
        sawSpace = false;
    }

    int skipSpace(byte[] bytes, int at) {
        return bytes[at] > ' ' ? at : spaceEnd(bytes, at);
    }

    /** Scans a value that lies within {@code depth} arrays and objects. */
    int value(byte[] bytes, int at, int depth) {
        int first = bytes[at];
        if (first == '"') {
            return string(bytes, at);
        }
        if (first <= '9') {
            kind = NUMBER;
            return NumberSyntax.numberEnd(bytes, at);
        }
        return first == '{' || first == '[' ? nested(bytes, at, depth + 1) : literal(bytes, at);
    }

    /** Scans a string from its opening quote. */
    int string(byte[] bytes, int quote) {
        int at = plainEnd(bytes, quote + 1);
        kind = PLAIN_STRING;
        return bytes[at] == '"' ? at + 1 : restOfString(bytes, at);
    }

    /** Scans the colon after a name, and any space before it. */
    int colon(byte[] bytes, int from) {
        int at = skipSpace(bytes, from);
        return bytes[at] == ':' ? at + 1 : REFUSED;
    }

    private static int plainEnd(byte[] bytes, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long marks = ByteSearch.markNotPlain(Words.getLong(bytes, at));
            if (marks != 0) {
                return at + ByteSearch.firstMarked(marks);
            }
        }
    }

    private int restOfString(byte[] bytes, int from) {
        kind = UNICODE_STRING;
        int at = from;
        while (bytes[at] != '"') {
            if (bytes[at] == '\\') {
                kind = ESCAPED_STRING;
                at = escapeEnd(bytes, at + 1);
            } else {
                at = (bytes[at] & 0xFF) < ' ' ? REFUSED : Utf8.characterEnd(bytes, at);
            }
            if (at < 0) {
                return REFUSED;
            }
            if (bytes[at] >= 0) {
                at = plainEnd(bytes, at);
            }
        }
        return at + 1;
    }

    private static int escapeEnd(byte[] bytes, int at) {
        return switch (bytes[at]) {
            case '"', '\\', '/', 'b', 'f', 'n', 'r', 't' -> at + 1;
            case 'u' -> JsonStrings.hexUnit(bytes, at + 1) < 0 ? REFUSED : at + 5;
            default -> REFUSED;
        };
    }

    private int literal(byte[] bytes, int at) {
        int word = Words.getInt(bytes, at);
        kind = word == NULL_WORD ? NULL : BOOLEAN;
        if (word == NULL_WORD || word == TRUE_WORD) {
            return at + 4;
        }
        return bytes[at] == 'f' && Words.getInt(bytes, at + 1) == ALSE_WORD ? at + 5 : REFUSED;
    }

    private int nested(byte[] bytes, int from, int depth) {
        if (depth > deepest) {
            return REFUSED;
        }
        boolean isObject = bytes[from] == '{';
        int closer = isObject ? '}' : ']';
        int at = skipSpace(bytes, from + 1);
        boolean more = bytes[at] != closer;
        while (more) {
            at = isObject ? member(bytes, at, depth) : value(bytes, at, depth);
            if (at < 0) {
                return REFUSED;
            }
            at = skipSpace(bytes, at);
            more = bytes[at] == ',';
            if (more) {
                at = skipSpace(bytes, at + 1);
            }
        }
        kind = NESTED;
        return bytes[at] == closer ? at + 1 : REFUSED;
    }

    private int member(byte[] bytes, int from, int depth) {
        int at = bytes[from] == '"' ? string(bytes, from) : REFUSED;
        at = at < 0 ? REFUSED : colon(bytes, at);
        return at < 0 ? REFUSED : value(bytes, skipSpace(bytes, at), depth);
    }

    private int spaceEnd(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == '\r' || (bytes[at] == '\n' && lineFeedIsSpace)) {
            at++;
        }
        sawSpace |= at > from;
        return at;
    }
}
