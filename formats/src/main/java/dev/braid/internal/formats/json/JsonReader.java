package dev.braid.internal.formats.json;

import dev.braid.connector.Chunk;
import dev.braid.connector.Limit;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.text.ByteSearch;
import dev.braid.internal.formats.text.Utf8;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines, arrays or objects one after another, whichever the input turns out to hold. */
final class JsonReader implements SourceReader {
    private final InputBuffer buffer;
    private final JsonDecoders decoders;
    private final ElementBounds bounds = new ElementBounds();
    private @Nullable SourceReader chosen;

    JsonReader(InputBuffer buffer, JsonDecoders decoders) {
        this.buffer = buffer;
        this.decoders = decoders;
    }

    @Override
    public @Nullable Chunk next() {
        if (chosen == null) {
            int first = bufferFirstLine();
            int lineFeed = ByteSearch.indexOf(buffer.bytes(), first, buffer.size(), '\n');
            if (lineFeed > first && "/`#".indexOf(buffer.bytes()[first]) >= 0) {
                // A comment or a code fence must not hide the array after it.
                buffer.discard(ByteSearch.wholeLinesEnd(buffer.bytes(), 0, first));
                int end = ByteSearch.indexOf(buffer.bytes(), 0, buffer.size(), '\n');
                String text = Utf8.excerpt(buffer.bytes(), 0, end).stripTrailing();
                Chunk remark =
                        decoders.malformed(buffer.line(), text, "the line is a comment, which JSON does not have");
                buffer.discard(end + 1);
                return remark;
            }
            chosen = choose(first, lineFeed);
        }
        return chosen.next();
    }

    @Override
    public void close() {
        buffer.close();
    }

    /** Reads until the first line that is not blank has ended, or shows enough. Returns where its text starts. */
    private int bufferFirstLine() {
        int first = skipSpace(0);
        while (!buffer.atEnd() && !showsLayout(first)) {
            buffer.discard(ByteSearch.wholeLinesEnd(buffer.bytes(), 0, first));
            buffer.fillUpTo(decoders.limits().get(Limit.RECORD_SIZE) + 2);
            first = skipSpace(0);
        }
        return first;
    }

    private boolean showsLayout(int first) {
        return buffer.size() > decoders.limits().get(Limit.RECORD_SIZE)
                || (first < buffer.size()
                        && (buffer.bytes()[first] == '['
                                || ByteSearch.indexOf(buffer.bytes(), first, buffer.size(), '\n') >= 0
                                || hasObjectsInARow(first, -1)));
    }

    private SourceReader choose(int first, int lineFeed) {
        if (first < buffer.size() && buffer.bytes()[first] == '[' && !isOneLineOfSeveral(first, lineFeed)) {
            buffer.discard(first + 1);
            return new JsonArrayReader(buffer, decoders, true);
        }
        if (first < buffer.size() && (hasObjectsInARow(first, lineFeed) || isPrettyPrinted(first, lineFeed))) {
            return new JsonArrayReader(buffer, decoders, false);
        }
        return new JsonLinesReader(buffer, decoders);
    }

    /** Whether the bracket closes on its own line and more follows, as when a log starts with "[info] ready". */
    private boolean isOneLineOfSeveral(int bracket, int lineFeed) {
        if (lineFeed < 0 || skipSpace(lineFeed) == buffer.size() || buffer.bytes()[skipSpace(bracket + 1)] == '{') {
            return false;
        }
        return bounds.end(buffer.bytes(), bracket, lineFeed + 1) != ElementBounds.INCOMPLETE && !bounds.wasBroken();
    }

    /** Whether an object is followed on its line by another, or by a comma. */
    private boolean hasObjectsInARow(int first, int lineFeed) {
        int lineEnd = lineFeed < 0 ? buffer.size() : lineFeed;
        int end = buffer.bytes()[first] == '{' ? bounds.end(buffer.bytes(), first, lineEnd) : ElementBounds.INCOMPLETE;
        if (end == ElementBounds.INCOMPLETE || bounds.wasBroken()) {
            return false;
        }
        int next = skipSpace(end);
        return next < lineEnd && (buffer.bytes()[next] == '{' || buffer.bytes()[next] == ',');
    }

    /** Whether the first object goes on past its line, and not because that line was cut short. */
    private boolean isPrettyPrinted(int first, int lineFeed) {
        byte[] bytes = buffer.bytes();
        if (lineFeed < 0 || bytes[first] != '{' || bounds.end(bytes, first, lineFeed + 1) != ElementBounds.INCOMPLETE) {
            return false;
        }
        int next = skipSpace(lineFeed);
        boolean nextIsRecord = next < buffer.size() && bytes[next] == '{' && bytes[next - 1] == '\n';
        return !bounds.wasBroken() && !nextIsRecord;
    }

    private int skipSpace(int from) {
        int at = from;
        while (at < buffer.size() && ElementBounds.isSpace(buffer.bytes()[at])) {
            at++;
        }
        return at;
    }
}
