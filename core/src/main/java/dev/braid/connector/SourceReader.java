package dev.braid.connector;

import org.jspecify.annotations.Nullable;

/** Cuts an input into chunks of whole records. One thread at a time calls it, so it leaves the costly work to them. */
public interface SourceReader extends AutoCloseable {
    /** The next chunk, or null at the end. A live source returns what has come, and never waits to fill a chunk. */
    @Nullable
    Chunk next();

    /**
     * Asks a live source to take in no more; {@link #next} then gives what it has taken, and ends. It is called from
     * another thread, and must not wait. Returns false if the source cannot do that, and is then simply read no further.
     */
    default boolean drain() {
        return false;
    }

    /** From 0 to 1, roughly how much it has read, if only it can tell; else 0. Any thread may ask. */
    default double shareRead() {
        return 0;
    }

    /** May be called from another thread while {@link #next} waits. */
    @Override
    void close();
}
