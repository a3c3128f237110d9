package dev.braid.internal.kafka;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.error.BraidException;
import dev.braid.internal.core.connect.FillingReader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries slices from the fetching thread to the job, and the job's progress back. */
final class TopicReader implements FillingReader {
    private static final int MOST_SLICES = 16;

    private final SourceSettings source;
    private final Progress progress;
    private final Supplier<RecordDecoder> newDecoder;
    private final @Nullable GroupMember member;
    private final Deque<Chunk> slices = new ArrayDeque<>();
    private volatile Supplier<Slice> emptySlices;
    private Runnable whenReady = () -> {};
    private boolean draining;
    private boolean ended;
    private boolean closed;
    private @Nullable Throwable failure;

    TopicReader(
            SourceSettings source,
            Progress progress,
            Supplier<RecordDecoder> newDecoder,
            @Nullable GroupMember member) {
        this.source = source;
        this.progress = progress;
        this.newDecoder = newDecoder;
        this.member = member;
        this.emptySlices = new PackedSlice.Maker(newDecoder);
    }

    void start(Fetcher fetcher) {
        Thread thread = new Thread(fetcher, "braid-kafka-" + source.client().endpointName());
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void fill(Supplier<RecordSink> emptySinks) {
        RecordDecoder decoder = newDecoder.get();
        emptySlices = () -> new FilledSlice(decoder, emptySinks.get());
    }

    Slice emptySlice() {
        return emptySlices.get();
    }

    /** Once the job has taken the slice it stands at {@code reached}, as {@link Progress#taken} has it. */
    synchronized void add(Slice slice, List<Integer> endedLanes, long[] reached) {
        if (!closed) {
            slices.add(slice.finish(endedLanes, () -> noteTaken(reached)));
            announce();
        }
    }

    /** A table is loaded whole even in a drain, if it can be, or the last rows would be joined to a part of it. */
    synchronized boolean wantsMore(boolean inTrouble) {
        return !closed && (!draining || (source.isTable() && progress.isLoading() && !inTrouble));
    }

    synchronized boolean awaitRoom(Duration most) throws InterruptedException {
        long deadline = System.nanoTime() + most.toNanos();
        while (slices.size() >= MOST_SLICES && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return slices.size() < MOST_SLICES;
    }

    synchronized void end(@Nullable Throwable cause) {
        ended = true;
        failure = cause;
        announce();
    }

    @Override
    public synchronized boolean isReady() {
        return !slices.isEmpty() || ended || closed;
    }

    @Override
    public synchronized void whenReady(Runnable listener) {
        whenReady = listener;
    }

    @Override
    public synchronized @Nullable Chunk next() {
        try {
            while (!isReady()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
        if (!slices.isEmpty()) {
            return nextOfBacklog();
        }
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw failure instanceof BraidException known ? known : new IllegalStateException(failure);
        }
        return null;
    }

    @Override
    public synchronized @Nullable Chunk nextOfBacklog() {
        Chunk slice = slices.poll();
        if (slices.size() == MOST_SLICES / 2) {
            notifyAll();
        }
        return slice;
    }

    @Override
    public synchronized boolean drain() {
        draining = true;
        return true;
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            slices.clear();
            notifyAll();
        }
        if (member != null) {
            member.leave();
        }
    }

    synchronized void announce() {
        notifyAll();
        whenReady.run();
    }

    private void noteTaken(long[] reached) {
        progress.take(reached);
        // Not before, since a finite source may first be read for its times alone.
        if (member != null) {
            member.join();
        }
    }
}
