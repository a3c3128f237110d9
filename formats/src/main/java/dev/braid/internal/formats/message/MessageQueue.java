package dev.braid.internal.formats.message;

import dev.braid.connector.Chunk;
import dev.braid.connector.PolledReader;
import dev.braid.error.BraidException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Carries messages from the threads that receive them to the job, numbering them from 1. It has room for a bounded
 * number of bytes, though an empty queue has room for a message of any size.
 */
public final class MessageQueue implements PolledReader {
    /** A capacity that rides out a pause for garbage collection, and keeps many sources cheap. */
    public static final int USUAL_CAPACITY_BYTES = 4 << 20;

    /** Roughly what a message costs besides its payload, so that empty ones fill the queue too. */
    private static final int OVERHEAD_BYTES = 128;

    /** A backlog is cut into chunks of about this size, so that several cores can decode it. */
    private static final int CHUNK_BYTES = 256 << 10;

    private record Entry(Message message, Runnable whenTaken) {}

    private final MessageChunks chunks;
    private final long capacityBytes;
    private final ArrayDeque<Entry> entries = new ArrayDeque<>();
    private long heldBytes;
    private long nextNumber = 1;
    private boolean accepting = true;
    private Runnable whenReady = () -> {};
    private volatile Runnable whenTaken = () -> {};
    private final AtomicReference<Runnable> whenClosed = new AtomicReference<>(() -> {});
    private @Nullable BraidException failure;

    public MessageQueue(MessageChunks chunks, long capacityBytes) {
        this.chunks = chunks;
        this.capacityBytes = capacityBytes;
    }

    /**
     * Adds a message even if there is no room, so it is for the sender to stop. Returns false, without adding it, once the
     * queue has stopped accepting.
     *
     * @param whenTaken run by the thread that calls {@link #next}, in the order of the messages; never, if the queue is
     *     closed first
     */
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

    public synchronized boolean hasRoomFor(int payloadBytes) {
        return entries.isEmpty() || heldBytes + payloadBytes + OVERHEAD_BYTES <= capacityBytes;
    }

    /** The listener is run, with no lock held, each time that the job has taken some messages. */
    public void whenTaken(Runnable listener) {
        whenTaken = listener;
    }

    /** The task is run once, with no lock held, by the thread that closes the queue. */
    public void whenClosed(Runnable task) {
        whenClosed.set(task);
    }

    /** False once the queue is draining, closed or failed. */
    public synchronized boolean isAccepting() {
        return accepting;
    }

    public synchronized boolean isEmpty() {
        return entries.isEmpty();
    }

    /** Makes {@link #next} throw, once it has given what is held. It does nothing to a queue that is already ending. */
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
            return null;
        }
        List<Message> messages = new ArrayList<>(taken.size());
        for (Entry entry : taken) {
            messages.add(entry.message());
            entry.whenTaken().run();
        }
        whenTaken.run();
        Chunk chunk = chunks.of(messages, nextNumber);
        nextNumber += messages.size();
        return chunk;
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
