package dev.braid.internal.runtime.source;

import dev.braid.connector.Chunk;
import dev.braid.connector.PolledReader;
import dev.braid.internal.core.connect.FillingReader;
import dev.braid.internal.runtime.work.Completion;
import dev.braid.internal.runtime.work.Workers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Decodes on the job's own thread, so a source that keeps up costs no thread and no hand-over. Only the chunks of a
 * backlog are decoded ahead, by the workers. A reader of whole messages may fill batches itself.
 */
final class PolledBatches implements Batches {
    private static final int MOST_AHEAD = 3;

    private final PolledReader reader;
    private final RecordShape shape;
    private final Workers workers;
    private final Deque<Decoding> ahead = new ArrayDeque<>();

    /** The reader's thread takes from it too, if that fills batches. */
    private final Deque<Batch> spare = new ConcurrentLinkedDeque<>();

    /** Tasks that no worker has come to. One that the job has done itself is still among them. */
    private final AtomicInteger queued = new AtomicInteger();

    private Batch lent;
    private boolean abandoned;

    PolledBatches(PolledReader reader, RecordShape shape, Workers workers, Runnable whenReady) {
        this.reader = reader;
        this.shape = shape;
        this.workers = workers;
        this.lent = new Batch(shape);
        reader.whenReady(whenReady);
        if (shape.messageRows() != null && reader instanceof FillingReader filling) {
            filling.fill(this::emptyBatch);
        }
    }

    @Override
    public boolean isReady() {
        return abandoned || !ahead.isEmpty() || reader.isReady();
    }

    @Override
    public @Nullable Batch next() {
        if (!ahead.isEmpty()) {
            spare.push(lent);
            lent = ahead.remove().result();
        } else {
            Chunk chunk = abandoned ? null : reader.next();
            if (chunk == null) {
                return null;
            }
            spare.push(lent);
            lent = batchFor(chunk);
            lent.fillUp(chunk);
        }
        decodeAhead();
        return lent;
    }

    @Override
    public boolean drain() {
        abandoned = !reader.drain();
        return true;
    }

    @Override
    public long abandon() {
        Chunk rest = reader.abandon();
        if (rest == null) {
            return 0;
        }
        lent.fill(rest);
        return lent.recordsFrom(0);
    }

    @Override
    public void close() {
        reader.close();
    }

    private Batch batchFor(Chunk chunk) {
        return chunk instanceof FillingReader.Filled filled ? (Batch) filled.sink() : emptyBatch();
    }

    private Batch emptyBatch() {
        Batch batch = spare.poll();
        if (batch == null) {
            return new Batch(shape);
        }
        batch.clear();
        return batch;
    }

    private void decodeAhead() {
        while (!abandoned && workers.hasThreads() && ahead.size() < MOST_AHEAD && queued.get() < MOST_AHEAD) {
            Chunk chunk = reader.nextOfBacklog();
            if (chunk == null) {
                return;
            }
            Decoding decoding = new Decoding(chunk, batchFor(chunk));
            ahead.add(decoding);
            if (chunk instanceof FillingReader.Filled) {
                // It needs no worker, and is as well off waiting with the reader as here.
                return;
            }
            queued.incrementAndGet();
            workers.execute(() -> {
                queued.decrementAndGet();
                decoding.run();
            });
        }
    }

    /** Is done by whichever thread comes to it first, so that a job never waits for workers that are busy elsewhere. */
    private static final class Decoding {
        private final Chunk chunk;
        private final Batch batch;
        private final AtomicBoolean isBegun = new AtomicBoolean();
        private final Completion filled = new Completion();

        Decoding(Chunk chunk, Batch batch) {
            this.chunk = chunk;
            this.batch = batch;
        }

        void run() {
            if (isBegun.getAndSet(true)) {
                return;
            }
            try {
                batch.fillUp(chunk);
                filled.succeed();
            } catch (RuntimeException | Error e) {
                filled.fail(e);
            }
        }

        Batch result() {
            run();
            filled.await();
            return batch;
        }
    }
}
