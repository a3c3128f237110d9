package dev.braid.internal.runtime.source;

import dev.braid.connector.Chunk;
import dev.braid.connector.PolledReader;
import org.jspecify.annotations.Nullable;

/** Decodes live input on the job's own thread, as it is wanted. Nothing waits for it, so it needs no other thread. */
final class PolledBatches implements Batches {
    private final PolledReader reader;
    private final Batch batch;
    private boolean abandoned;

    PolledBatches(PolledReader reader, RecordShape shape, Runnable whenReady) {
        this.reader = reader;
        this.batch = new Batch(shape);
        reader.whenReady(whenReady);
    }

    @Override
    public boolean isReady() {
        return abandoned || reader.isReady();
    }

    @Override
    public @Nullable Batch next() {
        Chunk chunk = abandoned ? null : reader.next();
        if (chunk == null) {
            return null;
        }
        batch.fill(chunk);
        return batch;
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
        batch.fill(rest);
        return batch.recordsFrom(0);
    }

    @Override
    public void close() {
        reader.close();
    }
}
