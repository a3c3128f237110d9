package dev.braid.connector;

import org.jspecify.annotations.Nullable;

/** Cuts an input into chunks of whole records. One thread at a time calls it, so it leaves the costly work to them. */
public interface SourceReader extends AutoCloseable {
    /** The next chunk, or null at the end. A live source returns what has come, and never waits to fill a chunk. */
    @Nullable
    Chunk next();

    /** May be called from another thread while {@link #next} waits. */
    @Override
    void close();
}
