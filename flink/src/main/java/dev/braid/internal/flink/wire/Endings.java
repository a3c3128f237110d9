package dev.braid.internal.flink.wire;

import org.apache.flink.streaming.runtime.tasks.StreamTask;

/** Flink closes an operator in the same way however its task has ended. */
public final class Endings {
    private Endings() {}

    /** If not, the operator must not throw as it closes: Flink would end the whole TaskManager. */
    public static boolean isOrderly(StreamTask<?, ?> task) {
        return !task.isFailing() && !task.isCanceled();
    }
}
