package dev.braid.internal.runtime.source;

import dev.braid.connector.Chunk;
import dev.braid.connector.SourceReader;
import dev.braid.internal.runtime.work.Completion;
import dev.braid.internal.runtime.work.Workers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads and decodes a few chunks ahead of the job, and hands them over in order. Chunks are read one at a time and
 * decoded side by side, so the batches are the same with any number of threads.
 */
final class ReadAhead implements Batches {
    /** A place in the order of chunks. */
    private static final class Slot {
        final Batch batch;
        final Completion filled = new Completion();
        boolean pastEnd;

        Slot(Batch batch) {
            this.batch = batch;
        }
    }

    private final SourceReader reader;
    private final Workers workers;
    private final Runnable whenFilled;
    private final Deque<Slot> requested = new ArrayDeque<>();
    private final Queue<Slot> unread = new ConcurrentLinkedQueue<>();
    private final Object readLock = new Object();
    private boolean exhausted;
    private volatile boolean abandoned;
    private @Nullable Batch lent;

    ReadAhead(SourceReader reader, RecordShape shape, Workers workers, int depth, Runnable whenFilled) {
        this.reader = reader;
        this.workers = workers;
        this.whenFilled = whenFilled;
        for (int count = 0; count < depth; count++) {
            request(new Batch(shape));
        }
    }

    @Override
    public boolean isReady() {
        return requested.element().filled.isDone();
    }

    @Override
    public @Nullable Batch next() {
        Slot slot = requested.remove();
        workers.helpUntil(slot.filled);
        if (slot.pastEnd) {
            return null;
        }
        if (lent != null) {
            request(lent);
        }
        lent = slot.batch;
        return lent;
    }

    @Override
    public boolean drain() {
        abandoned = !reader.drain();
        return !abandoned;
    }

    @Override
    public void close() {
        reader.close();
    }

    private void request(Batch batch) {
        Slot slot = new Slot(batch);
        requested.add(slot);
        unread.add(slot);
        workers.execute(this::fillNext);
    }

    private void fillNext() {
        Slot slot;
        Chunk chunk = null;
        Throwable failure = null;
        synchronized (readLock) {
            slot = unread.remove();
            try {
                chunk = exhausted || abandoned ? null : reader.next();
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            exhausted = chunk == null;
            if (chunk != null && chunk.isLarge()) {
                decode(chunk, slot);
            }
        }
        if (failure != null) {
            slot.filled.fail(failure);
        } else if (!slot.filled.isDone()) {
            decode(chunk, slot);
        }
        whenFilled.run();
    }

    private static void decode(@Nullable Chunk chunk, Slot slot) {
        try {
            slot.pastEnd = chunk == null;
            if (chunk != null) {
                slot.batch.fill(chunk);
            }
            slot.filled.succeed();
        } catch (RuntimeException | Error e) {
            slot.filled.fail(e);
        }
    }
}
