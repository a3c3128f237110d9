package dev.braid.internal.formats.json;

import dev.braid.connector.Chunk;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.text.ByteSearch;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines or one array, whichever the input turns out to hold. */
final class JsonReader implements SourceReader {
    private final InputBuffer buffer;
    private final JsonDecoders decoders;
    private @Nullable SourceReader chosen;

    JsonReader(InputBuffer buffer, JsonDecoders decoders) {
        this.buffer = buffer;
        this.decoders = decoders;
    }

    @Override
    public @Nullable Chunk next() {
        if (chosen == null) {
            chosen = choose();
        }
        return chosen.next();
    }

    @Override
    public void close() {
        buffer.close();
    }

    private SourceReader choose() {
        int first = skipSpace(0);
        while (first == buffer.size() && !buffer.atEnd()) {
            buffer.discard(first);
            buffer.fill();
            first = skipSpace(0);
        }
        if (first == buffer.size() || buffer.bytes()[first] != '[' || isOneLineOfSeveral(first)) {
            return new JsonLinesReader(buffer, decoders);
        }
        buffer.discard(first + 1);
        return new JsonArrayReader(buffer, decoders);
    }

    /** Whether the bracket closes on its own line and more follows, as when a log starts with "[info] ready". */
    private boolean isOneLineOfSeveral(int bracket) {
        int lineFeed = ByteSearch.indexOf(buffer.bytes(), bracket, buffer.size(), '\n');
        if (lineFeed < 0 || skipSpace(lineFeed) == buffer.size()) {
            return false;
        }
        ElementBounds bounds = new ElementBounds();
        return bounds.end(buffer.bytes(), bracket, lineFeed + 1) != ElementBounds.INCOMPLETE && !bounds.wasBroken();
    }

    private int skipSpace(int from) {
        int at = from;
        while (at < buffer.size() && ElementBounds.isSpace(buffer.bytes()[at])) {
            at++;
        }
        return at;
    }
}
