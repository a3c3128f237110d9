package dev.braid.internal.formats.json;

import static dev.braid.internal.formats.json.ElementBounds.INCOMPLETE;

import dev.braid.connector.Chunk;
import dev.braid.connector.Limit;
import dev.braid.connector.RecordSink;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.read.Oversize;
import dev.braid.internal.formats.text.ByteSearch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads the elements of an array, or objects that follow one another without one, a buffer at a time. Commas between them are optional and whatever follows the array
 * is read as more elements, so no text is passed over unreported.
 */
final class JsonArrayReader implements SourceReader {
    private static final int NOT_FIRST_ON_LINE = -1;

    private final InputBuffer buffer;
    private final JsonDecoders decoders;
    private final ElementBounds bounds = new ElementBounds();
    private final int recordSizeLimit;
    private int indentation;
    private boolean endIsAccountedFor;

    /** If {@code isInArray}, the buffer starts just past the opening bracket; otherwise at the first object's line. */
    JsonArrayReader(InputBuffer buffer, JsonDecoders decoders, boolean isInArray) {
        endIsAccountedFor = !isInArray;
        indentation = isInArray ? NOT_FIRST_ON_LINE : 0;
        this.buffer = buffer;
        this.decoders = decoders;
        recordSizeLimit = decoders.limits().get(Limit.RECORD_SIZE);
    }

    @Override
    public @Nullable Chunk next() {
        while (true) {
            Chunk elements = wholeElements();
            if (elements != null) {
                return elements;
            }
            if (buffer.atEnd()) {
                return missingEnd();
            }
            if (buffer.size() > recordSizeLimit) {
                return skipOversized();
            }
            buffer.fillUpTo(recordSizeLimit + 1);
        }
    }

    @Override
    public void close() {
        buffer.close();
    }

    /** Takes every whole element, and leaves the buffer at the start of the next. */
    private @Nullable Chunk wholeElements() {
        int[] spans = new int[64];
        int count = 0;
        int at = elementStart(0);
        while (at < buffer.size()) {
            int end = elementEnd(at);
            if (end == INCOMPLETE) {
                break;
            }
            if (count == spans.length) {
                spans = Arrays.copyOf(spans, 2 * count);
            }
            spans[count++] = at;
            spans[count++] = end;
            indentation = NOT_FIRST_ON_LINE;
            at = elementStart(end);
        }
        if (count == 0) {
            buffer.discard(at);
            return null;
        }
        return new Elements(buffer.take(at, Block.Fit.WHOLE), spans, count);
    }

    private int elementStart(int from) {
        byte[] bytes = buffer.bytes();
        for (int at = from; at < buffer.size(); at++) {
            if (bytes[at] == '\n') {
                indentation = 0;
            } else if (bytes[at] == ']' && !endIsAccountedFor) {
                endIsAccountedFor = true;
            } else if (bytes[at] == '[' && endIsAccountedFor && opensObjects(at)) {
                endIsAccountedFor = false;
            } else if (!ElementBounds.isSpace(bytes[at]) && bytes[at] != ',') {
                return at;
            } else if (indentation != NOT_FIRST_ON_LINE) {
                indentation++;
            }
        }
        return buffer.size();
    }

    /** Whether a bracket starts another array of records, as where files were put end to end. */
    private boolean opensObjects(int bracket) {
        int at = bracket + 1;
        while (at < buffer.size() && ElementBounds.isSpace(buffer.bytes()[at])) {
            at++;
        }
        return at < buffer.size() && (buffer.bytes()[at] == '{' || buffer.bytes()[at] == ']');
    }

    private int elementEnd(int from) {
        byte[] bytes = buffer.bytes();
        int size = buffer.size();
        int end = bounds.end(bytes, from, size);
        boolean neverEnds = end == INCOMPLETE && (buffer.atEnd() || size - from > recordSizeLimit);
        if ((neverEnds || (end != INCOMPLETE && bounds.wasBroken())) && indentation != NOT_FIRST_ON_LINE) {
            // Where the brackets cannot be trusted, the layout still shows where the next element starts.
            int sibling = ElementBounds.nextSibling(bytes, from, neverEnds ? size : end, indentation);
            if (sibling != INCOMPLETE) {
                return sibling;
            }
        }
        if (end == INCOMPLETE && buffer.atEnd()) {
            endIsAccountedFor = true;
            return ElementBounds.trimmed(bytes, from, size);
        }
        return end;
    }

    private @Nullable Chunk missingEnd() {
        if (endIsAccountedFor) {
            return null;
        }
        endIsAccountedFor = true;
        return decoders.malformed(
                Math.max(1, buffer.line() - 1), "", "the array has no closing bracket, so the input may be cut short");
    }

    /** Passes over an element that is too large to hold, by counting its brackets. */
    private Chunk skipOversized() {
        Block start = null;
        int depth = 0;
        boolean inString = false;
        boolean escaped = false;
        while (true) {
            byte[] bytes = buffer.bytes();
            int at = 0;
            boolean ended = false;
            while (at < buffer.size() && !ended) {
                int character = bytes[at++];
                if (inString) {
                    inString = escaped || (character != '"' && character != '\n');
                    escaped = !escaped && character == '\\';
                    ended = !inString && depth == 0;
                } else if (character == '"') {
                    inString = true;
                } else if (character == '{' || character == '[') {
                    depth++;
                } else if (character == '}' || character == ']') {
                    ended = --depth <= 0;
                } else {
                    ended = depth == 0 && character == ',';
                }
            }
            if (start == null) {
                int kept = Math.min(at, Oversize.KEPT_BYTES);
                start = buffer.take(kept, Block.Fit.START_ONLY);
                at -= kept;
            }
            buffer.discard(at);
            if (ended || buffer.atEnd()) {
                indentation = NOT_FIRST_ON_LINE;
                return decoders.oversized(start);
            }
            buffer.fill();
        }
    }

    private final class Elements implements Chunk {
        private final Block block;
        private final int[] spans;
        private final int count;

        Elements(Block block, int[] spans, int count) {
            this.block = block;
            this.spans = spans;
            this.count = count;
        }

        @Override
        public boolean isLarge() {
            return block.isLarge();
        }

        @Override
        public void decode(RecordSink records) {
            JsonDecoder decoder = decoders.take(true);
            long line = block.line();
            int counted = 0;
            for (int index = 0; index < count; index += 2) {
                line += ByteSearch.countLineFeeds(block.bytes(), counted, spans[index]);
                counted = spans[index];
                decoder.element(block.bytes(), spans[index], spans[index + 1], line, records);
            }
            decoders.give(decoder);
            block.release();
        }
    }
}
