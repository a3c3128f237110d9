package dev.braid.internal.api.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.text.Faults;
import dev.braid.streams.tally.Tally;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Sees one job to its end, on a thread of its own. Any thread may call it. */
public abstract sealed class Runner permits EmbeddedRunner, RemoteRunner {
    private final CompletableFuture<Tally> ended = new CompletableFuture<>();
    private final Thread thread = new Thread(this::run, "braid-job");

    /** How many threads would be told of a failure. With none, it is logged. */
    private final AtomicInteger waiters = new AtomicInteger();

    private boolean started;

    /** Ends the sources, finite ones too if asked, and closes all that waits. */
    public abstract void drain(boolean finiteSourcesToo);

    /** Ends it where it stands, and saves what it holds if it keeps state. */
    public abstract void halt();

    public abstract Tally tally();

    public abstract String describe();

    abstract boolean keepsState();

    /** Is called once, on the caller's thread. If it fails, it has freed all that the job held. */
    abstract void open();

    /** Is called after {@link #open}, on the job's thread. However it ends, it has freed all that the job held. */
    abstract Tally runAndFree() throws InterruptedException;

    /** Frees a job that was never opened. */
    abstract void discard();

    public final synchronized void start() {
        if (started) {
            throw new IllegalStateException("A job runs once. Make a new one from the same topology.");
        }
        started = true;
        try {
            open();
        } catch (RuntimeException | Error e) {
            ended.completeExceptionally(e);
            throw e;
        }
        thread.setDaemon(false);
        thread.start();
    }

    /** Starts the job, and waits for its end. */
    public final Tally runToTheEnd() {
        waiters.incrementAndGet();
        try {
            start();
            return requireNonNull(await(Long.MAX_VALUE));
        } finally {
            waiters.decrementAndGet();
        }
    }

    /** Waits for the end. Returns null if it has not come in time, and throws what the job failed with. */
    public final @Nullable Tally await(long nanos) {
        requireStarted();
        if (isOwnThread()) {
            throw new IllegalStateException("A job cannot be waited for from one of its own functions.");
        }
        waiters.incrementAndGet();
        try {
            return ended.get(nanos, TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            return null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for the job, which goes on.", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw Faults.explain(requireNonNullElse(e.getCause(), e));
        } finally {
            waiters.decrementAndGet();
        }
    }

    /** Ends the job, whatever state it is in. A failure has been logged or thrown, and is not thrown again. */
    public final void close() {
        synchronized (this) {
            if (!started) {
                started = true;
                discard();
                ended.complete(tally());
            }
        }
        if (keepsState()) {
            halt();
        } else {
            drain(true);
        }
        if (!isOwnThread()) {
            ended.exceptionally(failure -> tally()).join();
        }
    }

    private synchronized void requireStarted() {
        if (!started) {
            throw new IllegalStateException("The job has not been started.");
        }
    }

    /** Whether this is a thread that the job waits for, as the caller of one of its functions is. */
    boolean isOwnThread() {
        return Thread.currentThread().equals(thread);
    }

    private void run() {
        try {
            ended.complete(runAndFree());
        } catch (InterruptedException | RuntimeException | Error e) {
            if (waiters.get() == 0) {
                JobEnvironment.reportFailure(e);
            }
            ended.completeExceptionally(e);
        }
    }
}
