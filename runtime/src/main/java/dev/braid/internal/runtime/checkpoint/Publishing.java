package dev.braid.internal.runtime.checkpoint;

import dev.braid.internal.runtime.work.Completion;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The slow half of one checkpoint, which whichever thread comes first runs. */
public final class Publishing implements Runnable {
    private static final long PATIENCE_SECONDS = 10;

    private final Runnable work;
    private final Runnable whenDone;
    private final Completion done = new Completion();
    private final CountDownLatch left = new CountDownLatch(1);
    private boolean claimed;
    private @Nullable Thread runner;

    public Publishing(Runnable work, Runnable whenDone) {
        this.work = work;
        this.whenDone = whenDone;
    }

    @Override
    public void run() {
        if (!claim(Thread.currentThread())) {
            return;
        }
        try {
            work.run();
            done.succeed();
        } catch (RuntimeException | Error e) {
            done.fail(e);
        } finally {
            synchronized (this) {
                runner = null;
            }
            left.countDown();
        }
        whenDone.run();
    }

    public boolean isDone() {
        return done.isDone();
    }

    /** Returns once it has been run, and throws what it threw. */
    public void await() {
        run();
        done.await();
    }

    /** Ends it, and waits a while for that, since the folder is about to have no owner. */
    public void cancel() {
        if (claim(null)) {
            return;
        }
        synchronized (this) {
            if (runner != null) {
                runner.interrupt();
            }
        }
        try {
            boolean unused = left.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean claim(@Nullable Thread thread) {
        if (claimed) {
            return false;
        }
        claimed = true;
        runner = thread;
        return true;
    }
}
