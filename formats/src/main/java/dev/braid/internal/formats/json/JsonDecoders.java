package dev.braid.internal.formats.json;

import dev.braid.connector.Chunk;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.pool.Pool;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.Oversize;
import dev.braid.internal.formats.text.Utf8;

/** Lends decoders to the chunks of one input, so that what a decoder has learned of the names serves the next. */
final class JsonDecoders {
    private final int part;
    private final Selection selection;
    private final Limits limits;
    private final Pool<JsonDecoder> idle = new Pool<>();

    JsonDecoders(int part, Selection selection, Limits limits) {
        this.part = part;
        this.selection = selection;
        this.limits = limits;
    }

    Limits limits() {
        return limits;
    }

    JsonDecoder take(boolean recordsSpanLines) {
        JsonDecoder decoder = idle.take();
        return decoder != null ? decoder : new JsonDecoder(part, selection, limits, recordsSpanLines);
    }

    void give(JsonDecoder decoder) {
        idle.give(decoder);
    }

    Chunk oversized(Block start) {
        String excerpt = Utf8.excerpt(start.bytes(), start.from(), start.to());
        return malformed(start.line(), excerpt, Oversize.detail(limits, Limit.RECORD_SIZE));
    }

    Chunk malformed(long line, String rawText, String detail) {
        return records -> records.malformed(part, line, rawText, detail);
    }
}
