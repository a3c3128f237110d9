package dev.braid.internal.formats.json;

import static dev.braid.internal.formats.json.JsonScanner.REFUSED;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.text.ByteSearch;
import org.jspecify.annotations.Nullable;

/**
 * The fast path from JSON objects to rows, for one thread at a time. It expects each name to be the one that followed
 * the previous name last time, and passes whatever it refuses to {@link JacksonDecoder}.
 */
final class JsonDecoder {
    private final int part;
    private final Selection selection;
    private final Limits limits;
    private final int mostBytes;
    private final int mostFields;
    private final JsonScanner scanner;
    private final FieldNames names;
    private final FoundValues found;
    private @Nullable JacksonDecoder fallback;

    /** A decoder whose records may span lines takes only {@link #element}s; any other, only {@link #line}s. */
    JsonDecoder(int part, Selection selection, Limits limits, boolean recordsSpanLines) {
        this.part = part;
        this.selection = selection;
        this.limits = limits;
        mostBytes = limits.get(Limit.RECORD_SIZE);
        mostFields = limits.get(Limit.COLUMNS);
        scanner = new JsonScanner(recordsSpanLines, limits.get(Limit.NESTING));
        found = new FoundValues(selection);
        names = new FieldNames(new FieldTargets(selection), found);
    }

    /** Decodes the line that starts at {@code from} and ends with a line feed. Returns where the next one starts. */
    int line(byte[] bytes, int from, long line, RecordSink records) {
        int start = scanner.skipSpace(bytes, from);
        int end = object(bytes, start);
        if (end > 0) {
            boolean hasSpace = scanner.sawSpace();
            int lineFeed = scanner.skipSpace(bytes, end);
            if (bytes[lineFeed] == '\n' && lineFeed - from <= mostBytes) {
                found.moveTo(records.begin(part, line), bytes, start, end, hasSpace);
                records.commit(bytes, from, withoutReturn(bytes, lineFeed));
                return lineFeed + 1;
            }
        }
        return bytes[start] == '\n' ? start + 1 : refusedLine(bytes, from, line, records);
    }

    /** Decodes one element of an array. */
    void element(byte[] bytes, int from, int to, long line, RecordSink records) {
        byte follower = bytes[to];
        bytes[to] = 0;
        int end = object(bytes, from);
        bytes[to] = follower;
        if (end == to && to - from <= mostBytes) {
            found.moveTo(records.begin(part, line), bytes, from, to, scanner.sawSpace());
            records.commit(bytes, from, to);
        } else {
            fallBack(bytes, from, to, line, records);
        }
    }

    /** Whether any record has needed the fallback. */
    boolean hasFallenBack() {
        return fallback != null;
    }

    private int object(byte[] bytes, int from) {
        if (bytes[from] != '{') {
            return REFUSED;
        }
        scanner.forgetSpace();
        int at = scanner.skipSpace(bytes, from + 1);
        return bytes[at] == '}' ? at + 1 : members(bytes, at);
    }

    private int members(byte[] bytes, int from) {
        FieldName previous = names.start;
        int at = from;
        for (int count = 0; count < mostFields; count++) {
            FieldName name = previous.successor;
            if (name == null || !name.isAt(bytes, at)) {
                name = unexpectedName(bytes, at, previous);
                if (name == null) {
                    return REFUSED;
                }
            }
            int start = scanner.skipSpace(bytes, at + name.length);
            int end = scanner.value(bytes, start, 1);
            if (end < 0) {
                return REFUSED;
            }
            if (name.place != null) {
                name.place.put(scanner.kind(), start, end);
            } else {
                found.put(name.targets, scanner.kind(), start, end);
            }
            at = scanner.skipSpace(bytes, end);
            if (bytes[at] != ',') {
                return bytes[at] == '}' ? at + 1 : REFUSED;
            }
            at = scanner.skipSpace(bytes, at + 1);
            previous = name;
        }
        return REFUSED;
    }

    private @Nullable FieldName unexpectedName(byte[] bytes, int from, FieldName previous) {
        int stringEnd = bytes[from] == '"' ? scanner.string(bytes, from) : REFUSED;
        int end = stringEnd < 0 ? REFUSED : scanner.colon(bytes, stringEnd);
        if (end < 0) {
            return null;
        }
        FieldName name = names.find(bytes, from, stringEnd, end);
        // A name with space before its colon is never predicted, for the scanner must see that space each time.
        previous.successor = end == stringEnd + 1 ? name : null;
        return name;
    }

    private int refusedLine(byte[] bytes, int from, long line, RecordSink records) {
        int lineFeed = ByteSearch.indexOf(bytes, from, bytes.length, '\n');
        fallBack(bytes, from, withoutReturn(bytes, lineFeed), line, records);
        return lineFeed + 1;
    }

    private void fallBack(byte[] bytes, int from, int to, long line, RecordSink records) {
        found.clear();
        if (fallback == null) {
            fallback = new JacksonDecoder(part, selection, limits);
        }
        fallback.decode(bytes, from, to, line, records);
    }

    private static int withoutReturn(byte[] bytes, int lineFeed) {
        return bytes[lineFeed - 1] == '\r' ? lineFeed - 1 : lineFeed;
    }
}
