package dev.braid.internal.flink.submit;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.configuration.IllegalConfigurationException;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.client.JobCancellationException;
import org.apache.flink.runtime.jobmanager.scheduler.NoResourceAvailableException;
import org.apache.flink.util.DynamicCodeLoadingException;
import org.apache.flink.util.SerializedThrowable;
import org.apache.flink.util.concurrent.FutureUtils;

/** Words what Flink throws, which is wrapped many times over, as an error that says what to do. */
public final class FlinkFaults {
    private static final int MOST_CAUSES = 50;

    private FlinkFaults() {}

    public static BraidException explain(Throwable failure) {
        if (failure instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        List<Throwable> causes = causesOf(failure);
        return find(causes, BraidException.class).orElseGet(() -> word(causes).causedBy(failure));
    }

    /** The innermost cause, as a part of a sentence. */
    public static String reasonOf(Throwable failure) {
        List<Throwable> causes = causesOf(failure);
        Throwable root = causes.get(causes.size() - 1);
        // A message of one word is only the name of a file or a class.
        String message =
                root.getMessage() != null && root.getMessage().contains(" ") ? root.getMessage() : root.toString();
        return message.lines().findFirst().orElse("").replaceFirst("\\.$", "");
    }

    private static BraidException word(List<Throwable> causes) {
        String reason = reasonOf(causes.get(0));
        if (find(causes, JobCancellationException.class).isPresent()) {
            return new BraidException(ErrorCode.CLUSTER_FAILED, "The job was cancelled before its end.", "");
        }
        if (find(causes, FutureUtils.RetryException.class).isPresent()) {
            return new BraidException(
                    ErrorCode.CLUSTER_UNREACHABLE,
                    "The cluster no longer answers: " + reason + ".",
                    "The job may still be running. Look in Flink's dashboard before you start it again.");
        }
        if (find(causes, NoResourceAvailableException.class).isPresent()) {
            return new BraidException(
                    ErrorCode.CLUSTER_UNFIT,
                    "The cluster has too few slots for the job.",
                    "Lower the parallelism, or add TaskManagers.");
        }
        if (find(causes, OutOfMemoryError.class).isPresent()) {
            return new BraidException(
                    ErrorCode.OUT_OF_MEMORY,
                    "A task has run out of memory: " + reason + ".",
                    "Give it more, or keep its state on disk with Flink's state.backend.type=rocksdb.");
        }
        for (Throwable cause : causes) {
            String message = String.valueOf(cause.getMessage());
            if (message.contains("Cannot map checkpoint/savepoint state")) {
                return new BraidException(
                        ErrorCode.STATE_MISMATCH,
                        "The saved state has a source, step or sink that the job no longer has.",
                        "Undo the change. To drop that state, and any rows in it, give Flink's setting "
                                + StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE.key() + "=true.");
            }
            if (cause instanceof IllegalConfigurationException
                    || cause instanceof DynamicCodeLoadingException
                    || message.startsWith("Could not parse value")) {
                return new BraidException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Flink refuses a setting: " + message.replaceFirst("\\.?$", "."),
                        "");
            }
        }
        return new BraidException(
                ErrorCode.CLUSTER_FAILED,
                "The job has failed on Flink: " + reason + ".",
                "--debug shows the causes, and a cluster's logs have more.");
    }

    private static List<Throwable> causesOf(Throwable failure) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable next = failure; next != null && causes.size() < MOST_CAUSES; next = next.getCause()) {
            if (next instanceof SerializedThrowable serialized) {
                next = serialized.deserializeError(FlinkFaults.class.getClassLoader());
            }
            causes.add(next);
        }
        return causes;
    }

    private static <T> Optional<T> find(List<Throwable> causes, Class<T> kind) {
        return causes.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }
}
