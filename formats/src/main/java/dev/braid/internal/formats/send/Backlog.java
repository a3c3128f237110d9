package dev.braid.internal.formats.send;

import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.util.ArrayDeque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The messages that a transport has taken and that are not yet answered for, oldest first. Any thread may call it. */
public final class Backlog {
    private static final int FULL_MESSAGES = 1024;
    private static final long FULL_BYTES = 4 << 20;

    /** A job stops reading when the backlog is full, but what it has read can give any number of rows. */
    private static final long MOST_BYTES = 32 << 20;

    private static final int OVERHEAD_BYTES = 256;

    /** How often the job looks for refusals and failures while answers are due. */
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final String sinkName;
    private final ArrayDeque<Outgoing> messages = new ArrayDeque<>();
    private long bytes;
    private @Nullable Runnable whenRoom;
    private @Nullable BraidException failure;

    public Backlog(String sinkName) {
        this.sinkName = sinkName;
    }

    /** It waits only when the backlog is far past full. */
    public synchronized void add(Outgoing message) {
        awaitAtMost(MOST_BYTES);
        messages.add(message);
        bytes += cost(message);
    }

    public synchronized Outgoing oldest() {
        return messages.element();
    }

    public synchronized long rowsOf(int query) {
        return messages.stream()
                .filter(message -> message.query() == query)
                .mapToLong(Outgoing::rowCount)
                .sum();
    }

    public synchronized int size() {
        return messages.size();
    }

    /** Call it after any refusal of the message, so that a job which is finishing cannot miss that. */
    public void removeOldest() {
        synchronized (this) {
            bytes -= cost(messages.remove());
            notifyAll();
            // Waiting for half keeps the job from stopping and starting for every message.
            if (messages.size() > FULL_MESSAGES / 2 || bytes > FULL_BYTES / 2) {
                return;
            }
        }
        announceRoom();
    }

    /** See {@link SinkWriter#isFull}. A backlog that has failed is not full, so that the job goes on to hear of it. */
    public synchronized boolean isFull(Runnable listener) {
        boolean full = failure == null && (messages.size() >= FULL_MESSAGES || bytes >= FULL_BYTES);
        if (full) {
            whenRoom = listener;
        }
        return full;
    }

    public synchronized long nanosUntilFlush() {
        if (failure != null) {
            return 0;
        }
        return messages.isEmpty() ? Long.MAX_VALUE : LOOK_NANOS;
    }

    public synchronized void awaitEmpty() {
        awaitAtMost(0);
    }

    /** Makes every wait throw, now and later. The first failure is the one that counts. */
    public void fail(BraidException cause) {
        synchronized (this) {
            failure = requireNonNullElse(failure, cause);
            notifyAll();
        }
        announceRoom();
    }

    public void close() {
        fail(new BraidException(ErrorCode.OUTPUT_UNWRITABLE, "'" + sinkName + "' is closed.", ""));
    }

    public synchronized void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    private void announceRoom() {
        Runnable listener;
        synchronized (this) {
            listener = whenRoom;
            whenRoom = null;
        }
        if (listener != null) {
            listener.run();
        }
    }

    private synchronized void awaitAtMost(long byteCount) {
        try {
            while (failure == null && bytes > byteCount) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BraidException(
                            ErrorCode.OUTPUT_UNWRITABLE,
                            "The job was stopped while it waited for '" + sinkName + "'.",
                            "")
                    .causedBy(e);
        }
        throwIfFailed();
    }

    private static long cost(Outgoing message) {
        return (long) message.payload().length + OVERHEAD_BYTES;
    }
}
