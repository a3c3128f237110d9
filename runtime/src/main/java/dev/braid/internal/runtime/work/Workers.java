package dev.braid.internal.runtime.work;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The threads that decode and encode. The thread that runs the operators counts as one of them, because it takes on
 * waiting tasks whenever it would otherwise be idle; with one thread in all, it does everything.
 */
public final class Workers implements Executor, AutoCloseable {
    /** Deeply nested records are decoded by recursion. Only what is used of a stack takes memory. */
    private static final long STACK_BYTES = 64 << 20;

    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private final List<Thread> threads = new ArrayList<>();

    /** Tasks must not throw, and whoever adds them must bound how many wait. */
    public Workers(String name, int threadCount) {
        for (int number = 1; number <= threadCount; number++) {
            Thread thread = thread(name + "-" + number, this::work);
            thread.start();
            threads.add(thread);
        }
    }

    static Thread thread(String name, Runnable task) {
        Thread thread = new Thread(null, task, "braid-" + name, STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }

    /** Without any, a task runs only if somebody helps. */
    public boolean hasThreads() {
        return !threads.isEmpty();
    }

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    /** Runs waiting tasks until the work is done, and throws what it threw. */
    public void helpUntil(Completion completion) {
        while (!completion.isDone()) {
            Runnable task = tasks.poll();
            if (task == null) {
                break;
            }
            task.run();
        }
        completion.await();
    }

    @Override
    public void close() {
        tasks.clear();
        threads.forEach(Thread::interrupt);
    }

    private void work() {
        try {
            while (true) {
                tasks.take().run();
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }
}
