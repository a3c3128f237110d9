package dev.braid.internal.api.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.api.node.Blueprint;
import dev.braid.internal.core.text.Faults;
import dev.braid.internal.core.time.Times;
import dev.braid.streams.tally.Tally;
import java.time.Clock;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Runs one job on a thread of its own. Any thread may call it. */
public final class Runner {
    /** How long the job works before it lets another thread copy its counts. */
    private static final long SPELL_NANOS = 10 * Times.NANOS_PER_MILLI;

    /** A spell that takes longer is waiting for an output or a function, and its counts stand still. */
    private static final long TALLY_WAIT_NANOS = 10 * SPELL_NANOS;

    private final Semaphore wakeUps = new Semaphore(0);
    private final ReentrantLock working = new ReentrantLock(true);
    private final CompletableFuture<Tally> ended = new CompletableFuture<>();
    private final Launch launch;
    private final Thread thread = new Thread(this::run, "braid-job");
    /** How many threads would be told of a failure. With none, it is logged. */
    private final AtomicInteger waiters = new AtomicInteger();

    private volatile boolean halting;
    private boolean started;

    public Runner(Blueprint topology, Properties properties) {
        this.launch = new Launch(topology, properties, Clock.systemUTC(), null, wakeUps::release);
    }

    public synchronized void start() {
        if (started) {
            throw new IllegalStateException("A job runs once. Make a new one from the same topology.");
        }
        started = true;
        try {
            launch.open();
        } catch (RuntimeException | Error e) {
            ended.completeExceptionally(e);
            throw e;
        }
        thread.setDaemon(false);
        thread.start();
    }

    /** Starts the job, and waits for its end. */
    public Tally runToTheEnd() {
        waiters.incrementAndGet();
        try {
            start();
            return requireNonNull(await(Long.MAX_VALUE));
        } finally {
            waiters.decrementAndGet();
        }
    }

    /** Ends the sources, finite ones too if asked, and closes all that waits. */
    public void drain(boolean finiteSourcesToo) {
        launch.execution.drain(finiteSourcesToo);
        wakeUps.release();
    }

    /** Ends it where it stands, and saves what it holds if it keeps state. */
    public void halt() {
        if (launch.keepsState) {
            launch.execution.suspend();
        } else {
            halting = true;
        }
        wakeUps.release();
    }

    /** Waits for the end. Returns null if it has not come in time, and throws what the job failed with. */
    public @Nullable Tally await(long nanos) {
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
    public void close() {
        synchronized (this) {
            if (!started) {
                started = true;
                launch.close();
                ended.complete(tally());
            }
        }
        if (launch.keepsState) {
            halt();
        } else {
            drain(true);
        }
        if (!isOwnThread()) {
            ended.exceptionally(failure -> tally()).join();
        }
    }

    public Tally tally() {
        boolean locked = false;
        try {
            locked = working.tryLock(TALLY_WAIT_NANOS, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        try {
            return new TallyView(launch.execution.tally());
        } finally {
            if (locked) {
                working.unlock();
            }
        }
    }

    public String describe() {
        return launch.describe();
    }

    private synchronized void requireStarted() {
        if (!started) {
            throw new IllegalStateException("The job has not been started.");
        }
    }

    private boolean isOwnThread() {
        return Thread.currentThread().equals(thread);
    }

    private void run() {
        Tally last;
        try (launch) {
            last = workOrAbandon();
        } catch (InterruptedException | RuntimeException | Error e) {
            if (waiters.get() == 0) {
                JobEnvironment.reportFailure(e);
            }
            ended.completeExceptionally(e);
            return;
        }
        ended.complete(last);
    }

    private Tally workOrAbandon() throws InterruptedException {
        try {
            return workToTheEnd();
        } catch (RuntimeException | Error e) {
            launch.execution.abandon();
            throw e;
        }
    }

    private Tally workToTheEnd() throws InterruptedException {
        while (true) {
            int unused = wakeUps.drainPermits();
            long nap;
            working.lock();
            try {
                if (launch.execution.isDone()) {
                    return new TallyView(launch.execution.finish());
                }
                if (halting) {
                    return new TallyView(launch.execution.halt());
                }
                long deadline = System.nanoTime() + SPELL_NANOS;
                nap = launch.execution.work(() -> System.nanoTime() - deadline < 0);
            } finally {
                working.unlock();
            }
            boolean unusedWoken = wakeUps.tryAcquire(nap, TimeUnit.NANOSECONDS);
        }
    }
}
