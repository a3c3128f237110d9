package dev.braid.internal.mqtt;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Counts the messages that the broker has yet to accept, and makes the job wait while there are too many. */
final class Unacknowledged {
    private static final long MOST_BYTES = 4 << 20;

    private final int mostMessages;
    private final ArrayDeque<Integer> sizes = new ArrayDeque<>();
    private long bytes;
    private @Nullable BraidException failure;

    Unacknowledged(int mostMessages) {
        this.mostMessages = mostMessages;
    }

    synchronized void add(int size) {
        awaitAtMost(mostMessages - 1, MOST_BYTES);
        sizes.add(size);
        bytes += size;
    }

    synchronized void removeOldest() {
        bytes -= sizes.remove();
        notifyAll();
    }

    synchronized void awaitNone() {
        awaitAtMost(0, 0);
    }

    /** Makes every wait throw, now and later. The first failure is the one that counts. */
    synchronized void fail(BraidException cause) {
        if (failure == null) {
            failure = cause;
            notifyAll();
        }
    }

    synchronized void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    private synchronized void awaitAtMost(int messageCount, long byteCount) {
        try {
            while (failure == null && (sizes.size() > messageCount || bytes > byteCount)) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            fail(new BraidException(
                    ErrorCode.OUTPUT_UNWRITABLE, "The job was stopped while it waited for a broker.", ""));
        }
        throwIfFailed();
    }
}
