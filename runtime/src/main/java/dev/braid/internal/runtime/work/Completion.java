package dev.braid.internal.runtime.work;

import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Tells the thread that runs the operators that a piece of work has ended, and hands it any failure. */
public final class Completion {
    private final CountDownLatch done = new CountDownLatch(1);
    private volatile @Nullable Throwable failure;

    public void succeed() {
        done.countDown();
    }

    public void fail(Throwable cause) {
        failure = cause;
        done.countDown();
    }

    public boolean isDone() {
        return done.getCount() == 0;
    }

    public void await() {
        try {
            done.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the job was interrupted", e);
        }
        Throwable cause = failure;
        if (cause instanceof Error error) {
            throw error;
        }
        if (cause != null) {
            throw cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
        }
    }
}
