package dev.braid.internal.formats.json;

import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.PayloadDecoder;
import dev.braid.internal.formats.text.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes payloads that hold one JSON object, or an array of them. */
public final class JsonPayloadDecoder implements PayloadDecoder {
    private final JsonDecoder decoder;
    private final ElementBounds bounds = new ElementBounds();

    /** The start and end of each element of the latest array. */
    private int[] spans = new int[16];

    private int spansUsed;

    public JsonPayloadDecoder(Selection selection, Limits limits) {
        decoder = new JsonDecoder(0, selection, limits, true);
    }

    @Override
    public void decode(byte[] payload, long offset, RecordSink records) {
        byte[] bytes = Arrays.copyOf(payload, payload.length + Block.PADDING);
        int from = skipSpace(bytes, Utf8.byteOrderMarkEnd(payload));
        int to = payload.length;
        while (to > from && ElementBounds.isSpace(bytes[to - 1])) {
            to--;
        }
        if (from == to) {
            records.malformed(0, offset, "", "the message is empty");
        } else if (bytes[from] != '[') {
            decoder.element(bytes, from, to, offset, records);
        } else {
            decodeArray(bytes, from, to, offset, records);
        }
    }

    private void decodeArray(byte[] bytes, int from, int to, long offset, RecordSink records) {
        String problem = findElements(bytes, from, to);
        if (problem != null) {
            records.malformed(0, offset, Utf8.decode(bytes, from, to), problem);
            return;
        }
        for (int index = 0; index < spansUsed; index += 2) {
            decoder.element(bytes, spans[index], spans[index + 1], offset + 1 + index / 2, records);
        }
    }

    /** Fills {@link #spans}, or says why the array cannot be cut into elements. */
    private @Nullable String findElements(byte[] bytes, int from, int to) {
        spansUsed = 0;
        int at = skipSpace(bytes, from + 1);
        boolean hasNext = bytes[at] != ']';
        while (hasNext) {
            if (bytes[at] == ',' || bytes[at] == ']') {
                return "element " + (spansUsed / 2 + 1) + " of the array is missing";
            }
            int end = bounds.end(bytes, at, to);
            if (end == ElementBounds.INCOMPLETE) {
                return "the message ends before its JSON array is complete";
            }
            addSpan(at, end);
            at = skipSpace(bytes, end);
            hasNext = bytes[at] == ',';
            if (hasNext) {
                at = skipSpace(bytes, at + 1);
            } else if (bytes[at] != ']') {
                return "a comma or a closing bracket is expected after element " + spansUsed / 2 + " of the array";
            }
        }
        return at + 1 == to ? null : "more follows the JSON array";
    }

    private void addSpan(int from, int to) {
        if (spansUsed == spans.length) {
            spans = Arrays.copyOf(spans, 2 * spansUsed);
        }
        spans[spansUsed++] = from;
        spans[spansUsed++] = to;
    }

    private static int skipSpace(byte[] padded, int from) {
        int at = from;
        while (ElementBounds.isSpace(padded[at])) {
            at++;
        }
        return at;
    }
}
