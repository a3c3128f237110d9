package dev.braid.internal.formats.json;

import dev.braid.connector.Chunk;
import dev.braid.connector.Limit;
import dev.braid.connector.RecordSink;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.InputBuffer;
import dev.braid.internal.formats.read.LineBlocks;
import org.jspecify.annotations.Nullable;

/** Reads one object from each line. */
final class JsonLinesReader implements SourceReader {
    private final LineBlocks blocks;
    private final JsonDecoders decoders;

    JsonLinesReader(InputBuffer buffer, JsonDecoders decoders) {
        this.blocks = new LineBlocks(buffer, decoders.limits().get(Limit.RECORD_SIZE));
        this.decoders = decoders;
    }

    @Override
    public @Nullable Chunk next() {
        Block block = blocks.next();
        if (block == null) {
            return null;
        }
        return block.fit() == Block.Fit.WHOLE ? new Lines(block) : decoders.oversized(block);
    }

    @Override
    public void close() {
        blocks.close();
    }

    private final class Lines implements Chunk {
        private final Block block;

        Lines(Block block) {
            this.block = block;
        }

        @Override
        public boolean isLarge() {
            return block.isLarge();
        }

        @Override
        public void decode(RecordSink records) {
            JsonDecoder decoder = decoders.take(false);
            byte[] bytes = block.bytes();
            int end = block.to();
            long line = block.line();
            for (int at = block.from(); at < end; line++) {
                at = decoder.line(bytes, at, line, records);
            }
            decoders.give(decoder);
            block.release();
        }
    }
}
