package dev.braid.internal.file.resume;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import java.util.function.UnaryOperator;

/** A chunk whose records pass through another sink on their way. */
public record Rerouted(Chunk chunk, UnaryOperator<RecordSink> route) implements Chunk {
    @Override
    public void decode(RecordSink records) {
        chunk.decode(route.apply(records));
    }

    @Override
    public boolean isLarge() {
        return chunk.isLarge();
    }
}
