package dev.braid.connector;

import org.jspecify.annotations.Nullable;

/** A reader of live input that says when it has some, so that it needs no thread to wait in {@link #next}. */
public interface PolledReader extends SourceReader {
    /** Whether {@link #next} would return at once, with a chunk, the end or a failure. */
    boolean isReady();

    /** Called once, before {@link #isReady}. The listener is to be run, on any thread, whenever that becomes true. */
    void whenReady(Runnable listener);

    /**
     * Called before a job that has failed closes the reader, which takes in no more. It gives what it has accepted from
     * senders and {@link #next} has not given, if anything, to be counted. None of that may be acknowledged.
     */
    default @Nullable Chunk abandon() {
        return null;
    }

    /**
     * The chunk that {@link #next} would give, if it is waiting and the job may take it early, to decode it on another
     * thread. It never waits, fails or stands for the end. A job that stops may drop it, so only a source that can replay
     * what it has not been told was {@linkplain Chunk#taken taken} should give one.
     */
    default @Nullable Chunk nextOfBacklog() {
        return null;
    }
}
