package dev.braid.internal.flink.wire;

import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Flink closes an operator in the same way however its task has ended. */
public final class Endings {
    private static final Logger LOG = LoggerFactory.getLogger("dev.braid");

    private Endings() {}

    /** If not, the operator must not throw as it closes: Flink would end the whole TaskManager. */
    public static boolean isOrderly(StreamTask<?, ?> task) {
        return !task.isFailing() && !task.isCanceled();
    }

    /** Closes something that only reads. Its failure loses nothing, so it is logged and not thrown. */
    public static void closeInput(AutoCloseable input) {
        try {
            input.close();
        } catch (Exception e) {
            LOG.warn("An input could not be closed.", e);
        }
    }
}
