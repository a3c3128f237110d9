package dev.braid.internal.runtime.source;

import org.jspecify.annotations.Nullable;

/** A source's decoded records, a batch at a time. */
interface Batches extends AutoCloseable {
    /** Whether {@link #next} would return without waiting for input. */
    boolean isReady();

    /** The next batch, which is lent until the next call; null at the end. */
    @Nullable
    Batch next();

    /** Stops taking in. Returns whether the end will be announced; if not, it has come once no batch is ready. */
    boolean drain();

    /** Stops taking in, and returns how many records were accepted from senders and will now never be given. */
    default long abandon() {
        return 0;
    }

    @Override
    void close();
}
