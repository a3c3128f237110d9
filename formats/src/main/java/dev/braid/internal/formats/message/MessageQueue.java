package dev.braid.internal.formats.message;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.error.BraidException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** An inbox in memory, with room for a bounded number of bytes. */
final class MessageQueue implements Inbox {
    /** A capacity that rides out a pause for garbage collection, and keeps many sources cheap. */
    static final int USUAL_CAPACITY_BYTES = 4 << 20;

    /** Roughly what a message costs besides its payload, so that empty ones fill the queue too. */
    private static final int OVERHEAD_BYTES = 128;

    /** A backlog is cut into chunks of about this size, so that several cores can decode it. */
    private static final int CHUNK_BYTES = 256 << 10;

    private record Entry(Message message, Runnable whenTaken) {}

    private final MessageChunks chunks;
    private final long capacityBytes;
    private final ArrayDeque<Entry> entries = new ArrayDeque<>();
    private long heldBytes;
    private final LongConsumer whenPassed;
    private long nextNumber;
    private boolean accepting = true;
    private volatile boolean ended;
    private Runnable whenReady = () -> {};
    private volatile Runnable whenRoom = () -> {};
    private final AtomicReference<Runnable> whenClosed = new AtomicReference<>(() -> {});
    private @Nullable BraidException failure;

    /** The listener is told the next message's number each time that the job has taken every record of a chunk. */
    MessageQueue(MessageChunks chunks, long capacityBytes, long firstNumber, LongConsumer whenPassed) {
        this.nextNumber = firstNumber;
        this.whenPassed = whenPassed;
        this.chunks = chunks;
        this.capacityBytes = capacityBytes;
    }

    @Override
    public synchronized boolean add(Message message, Runnable whenTaken) {
        if (!accepting) {
            return false;
        }
        entries.add(new Entry(message, whenTaken));
        heldBytes += cost(message);
        notifyAll();
        if (entries.size() == 1) {
            whenReady.run();
        }
        return true;
    }

    @Override
    public CompletableFuture<Boolean> secured() {
        return CompletableFuture.completedFuture(true);
    }

    @Override
    public synchronized boolean hasRoomFor(int payloadBytes) {
        return entries.isEmpty() || heldBytes + payloadBytes + OVERHEAD_BYTES <= capacityBytes;
    }

    @Override
    public void whenRoom(Runnable listener) {
        whenRoom = listener;
    }

    @Override
    public void whenClosed(Runnable task) {
        whenClosed.set(task);
    }

    @Override
    public synchronized boolean isAccepting() {
        return accepting;
    }

    @Override
    public synchronized boolean isEmpty() {
        return entries.isEmpty();
    }

    @Override
    public boolean hasEnded() {
        return ended;
    }

    @Override
    public synchronized void fail(BraidException cause) {
        if (accepting) {
            failure = cause;
            stopAccepting();
        }
    }

    @Override
    public synchronized boolean isReady() {
        return !entries.isEmpty() || !accepting;
    }

    @Override
    public synchronized void whenReady(Runnable listener) {
        whenReady = listener;
    }

    @Override
    public @Nullable Chunk next() {
        List<Entry> taken = take();
        if (taken.isEmpty()) {
            ended = true;
            return null;
        }
        List<Message> messages = new ArrayList<>(taken.size());
        for (Entry entry : taken) {
            messages.add(entry.message());
            entry.whenTaken().run();
        }
        whenRoom.run();
        Chunk chunk = chunks.of(messages, nextNumber);
        nextNumber += messages.size();
        long end = nextNumber;
        return new Chunk() {
            @Override
            public void decode(RecordSink records) {
                chunk.decode(records);
            }

            @Override
            public void taken() {
                whenPassed.accept(end);
            }
        };
    }

    @Override
    public synchronized boolean drain() {
        stopAccepting();
        return true;
    }

    @Override
    public synchronized Chunk abandon() {
        stopAccepting();
        return chunks.of(entries.stream().map(Entry::message).toList(), nextNumber);
    }

    @Override
    public void close() {
        synchronized (this) {
            entries.clear();
            heldBytes = 0;
            stopAccepting();
        }
        whenClosed.getAndSet(() -> {}).run();
    }

    /** Waits for a message. Nothing is returned only at the end. */
    private synchronized List<Entry> take() {
        try {
            while (accepting && entries.isEmpty()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of();
        }
        if (entries.isEmpty() && failure != null) {
            throw failure;
        }
        List<Entry> taken = new ArrayList<>();
        long takenBytes = 0;
        while (takenBytes < CHUNK_BYTES && !entries.isEmpty()) {
            Entry entry = entries.remove();
            taken.add(entry);
            takenBytes += cost(entry.message());
        }
        heldBytes -= takenBytes;
        return taken;
    }

    private synchronized void stopAccepting() {
        accepting = false;
        notifyAll();
        whenReady.run();
    }

    private static long cost(Message message) {
        return (long) message.payload().length + OVERHEAD_BYTES;
    }
}
