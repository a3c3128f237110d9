package dev.braid.internal.flink.task;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.core.expression.RoomyStack;
import dev.braid.internal.runtime.remote.Blueprint;
import dev.braid.internal.runtime.remote.Shipping;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.flink.util.UserCodeClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * What every task is told.
 *
 * @param rejects where to write the records that are set aside
 * @param checkpoints whether Flink takes any
 * @param folder one that every machine sees under this path, for what connectors keep beside Flink's checkpoints
 * @param runId tells this submission from every other
 */
public record Briefing(
        Blueprint blueprint,
        Limits limits,
        @Nullable Endpoint rejects,
        boolean checkpoints,
        @Nullable Path folder,
        String runId) {
    /** Flink serializes its operators in its own way, which would not take a plan. */
    public static final class Packed implements Serializable {
        private static final long serialVersionUID = 1;

        private final byte[] bytes;

        /** Serialization recurses over expressions, and a task's own stack would not take the deepest that are allowed. */
        private final long depth;

        public Packed(Briefing job) {
            this.bytes = RoomyStack.call(job.limits(), () -> Shipping.pack(job));
            this.depth = job.limits().getLong(Limit.EXPRESSION_DEPTH);
        }

        /** For a task that may use a connector. */
        public Task open(UserCodeClassLoader classes) {
            JdbcDrivers.releaseWith(classes);
            return open(classes.asClassLoader());
        }

        public Task open(ClassLoader classes) {
            Limits limits = Limits.STANDARD.with(Limit.EXPRESSION_DEPTH, depth);
            return Task.onCluster(RoomyStack.call(limits, () -> Shipping.unpack(bytes, Briefing.class, classes)));
        }
    }
}
