package dev.braid.internal.core.expression;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs work that recurses over a script or its plan, on a stack that fits the depth limit whatever the caller has left. */
public final class RoomyStack {
    /** Several times the stack that one level of nesting takes to parse, to plan or to serialize. */
    private static final long STACK_BYTES_PER_LEVEL = 32 << 10;

    private RoomyStack() {}

    public static <T> T call(Limits limits, Callable<T> work) {
        long stackBytes =
                STACK_BYTES_PER_LEVEL * Math.max(limits.get(Limit.EXPRESSION_DEPTH), Limit.EXPRESSION_DEPTH.standard());
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(null, task, "braid-planner", stackBytes);
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } catch (InterruptedException e) {
            thread.interrupt();
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while working on a plan", e);
        }
    }
}
