package dev.braid.internal.file;

import dev.braid.connector.Chunk;
import dev.braid.connector.PolledReader;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A reader that is ready except while it pauses, which it does on a shared timer and not on a thread of its own. */
abstract class TimedReader implements PolledReader {
    /** What a step gives that has found no records, and is not the last. */
    static final Chunk NOTHING = records -> {};

    private final ScheduledExecutorService timer;
    private @Nullable Runnable whenReady;
    private @Nullable Future<?> waking;
    private volatile boolean paused;
    private volatile boolean stopping;

    TimedReader(ScheduledExecutorService timer) {
        this.timer = timer;
    }

    /** The next chunk, or null at the end, without waiting. */
    abstract @Nullable Chunk step();

    /** Frees what the reader holds. Another thread may be in a step. */
    abstract void release();

    final boolean isStopping() {
        return stopping;
    }

    final void pauseFor(Duration time) {
        pauseUntil(() -> true, time);
    }

    /** The condition is tested on the timer's thread, once in each interval. */
    final synchronized void pauseUntil(BooleanSupplier condition, Duration interval) {
        if (!stopping) {
            paused = true;
            waking = timer.schedule(
                    () -> {
                        if (condition.getAsBoolean()) {
                            wake();
                        } else {
                            pauseUntil(condition, interval);
                        }
                    },
                    interval.toNanos(),
                    TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public final boolean isReady() {
        return !paused;
    }

    @Override
    public final synchronized void whenReady(Runnable listener) {
        whenReady = listener;
    }

    @Override
    public final @Nullable Chunk next() {
        return awaitWaking() ? step() : null;
    }

    @Override
    public boolean drain() {
        synchronized (this) {
            stopping = true;
            if (waking != null) {
                waking.cancel(false);
            }
        }
        wake();
        return true;
    }

    @Override
    public final void close() {
        drain();
        release();
    }

    /** Only a caller that does not ask whether it is ready ever waits here. */
    private synchronized boolean awaitWaking() {
        try {
            while (paused) {
                wait();
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void wake() {
        Runnable listener;
        synchronized (this) {
            paused = false;
            notifyAll();
            listener = whenReady;
        }
        if (listener != null) {
            listener.run();
        }
    }
}
