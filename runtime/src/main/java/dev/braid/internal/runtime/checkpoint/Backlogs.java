package dev.braid.internal.runtime.checkpoint;

import dev.braid.connector.Recovery;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.Leftovers;
import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/** The records that a checkpoint's sources have acknowledged and not given, and that its sinks have yet to write. */
public final class Backlogs {
    private final StateFolder folder;
    private final String jobId;
    private final Checkpoint checkpoint;

    Backlogs(StateFolder folder, String jobId, Checkpoint checkpoint) {
        this.folder = folder;
        this.jobId = jobId;
        this.checkpoint = checkpoint;
    }

    /** Refuses a job that would leave a backlog with no source or sink to pass it on. */
    public void requireNoneBut(Predicate<SavedStep> isKept) {
        for (SavedStep step : checkpoint.steps()) {
            if (!isKept.test(step) && hasBacklog(step)) {
                String backlog = step.shape().kind().equals("source")
                        ? "records that it has acknowledged and the job has not read"
                        : "rows that it has yet to write";
                throw new BraidException(
                        ErrorCode.STATE_MISMATCH,
                        "'" + step.name() + "' has " + backlog + ", and the job no longer has such a "
                                + step.shape().kind() + ".",
                        "Keep it until the job has been drained.");
            }
        }
    }

    boolean isEmpty() {
        return checkpoint.steps().stream().noneMatch(this::hasBacklog);
    }

    private boolean hasBacklog(SavedStep step) {
        String type = step.connector().type();
        if (type.isEmpty()) {
            return false;
        }
        Recovery look = new Look(
                jobId,
                checkpoint.epoch(),
                Optional.of(step.connector().saved()).filter(bytes -> bytes.length > 0),
                folder.connectorFolder(step.shape().kind(), step.name()),
                checkpoint.replays(),
                !checkpoint.occasion().endsARun());
        return ServiceLoader.load(Leftovers.class).stream()
                .anyMatch(kind -> kind.get().areIn(look, type));
    }

    /** What the connector would have been lent. */
    private record Look(
            String jobId, long epoch, Optional<byte[]> saved, Path folder, boolean replays, boolean wasInterrupted)
            implements Recovery {
        @Override
        public boolean wantsJournal() {
            return false;
        }

        @Override
        public void requestCheckpoint() {}
    }
}
