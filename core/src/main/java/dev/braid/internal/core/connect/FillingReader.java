package dev.braid.internal.core.connect;

import dev.braid.connector.Chunk;
import dev.braid.connector.PolledReader;
import dev.braid.connector.RecordSink;
import java.util.function.Supplier;

/**
 * A reader that can decode records on its own thread, as it gets them. That saves copying them into a chunk, and is worth
 * it where decoding is itself little more than a copy.
 */
public interface FillingReader extends PolledReader {
    /** A chunk whose records are already in a sink. */
    interface Filled extends Chunk {
        /** One that the reader was given, and has now done with. */
        RecordSink sink();

        /** It has nothing left to decode. */
        @Override
        default void decode(RecordSink records) {}
    }

    /** From now on its chunks may be {@link Filled}. It asks for a sink for each, on any thread. */
    void fill(Supplier<RecordSink> emptySinks);
}
