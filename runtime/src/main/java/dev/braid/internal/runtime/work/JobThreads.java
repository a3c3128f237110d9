package dev.braid.internal.runtime.work;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads that many jobs take turns on. There are as many as cores, and one more for each that a job has kept,
 * because it waits for an output or is lost in an expression: so one job's trouble does not hold up another.
 */
public final class JobThreads implements Executor, AutoCloseable {
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** A thread that waits for a socket or a disk seems to be running, and so does one that lacks a core. */
    private static final long LONGEST_RUN_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final long SPARE_THREAD_SECONDS = 10;

    private final int usualCount;
    private final ScheduledExecutorService timer;
    private final ThreadPoolExecutor pool;
    private final Map<Thread, Long> busySince = new ConcurrentHashMap<>();
    private final AtomicBoolean looking = new AtomicBoolean();

    public JobThreads(int usualCount, ScheduledExecutorService timer) {
        this.usualCount = usualCount;
        this.timer = timer;
        AtomicInteger numbers = new AtomicInteger();
        this.pool = new ThreadPoolExecutor(
                usualCount,
                Integer.MAX_VALUE,
                SPARE_THREAD_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                task -> Workers.thread("job-" + numbers.incrementAndGet(), task),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    @Override
    public void execute(Runnable spell) {
        pool.execute(() -> {
            busySince.put(Thread.currentThread(), System.nanoTime());
            try {
                spell.run();
            } finally {
                busySince.remove(Thread.currentThread());
            }
        });
        lookSoonIfAnyWaits();
    }

    /** The task runs on the timer's thread, and must not wait. */
    public ScheduledFuture<?> after(long nanos, Runnable task) {
        return timer.schedule(task, nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }

    private void lookSoonIfAnyWaits() {
        if (!pool.getQueue().isEmpty() && !looking.get() && looking.compareAndSet(false, true)) {
            ScheduledFuture<?> unused = after(LOOK_NANOS, this::replaceKeptThreads);
        }
    }

    private void replaceKeptThreads() {
        long now = System.nanoTime();
        int kept = 0;
        for (Map.Entry<Thread, Long> busy : busySince.entrySet()) {
            boolean running = busy.getKey().getState() == Thread.State.RUNNABLE;
            if (now - busy.getValue() > (running ? LONGEST_RUN_NANOS : LOOK_NANOS)) {
                kept++;
            }
        }
        if (pool.getCorePoolSize() != usualCount + kept) {
            pool.setCorePoolSize(usualCount + kept);
        }
        looking.set(false);
        lookSoonIfAnyWaits();
    }
}
