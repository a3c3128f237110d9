package dev.braid.internal.flink.source;

import dev.braid.connector.Recovery;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.flink.task.Task;
import java.nio.file.Path;
import java.util.Optional;

/** What a source is lent in a job with checkpoints. It has a journal only if the job has a folder to keep one in. */
final class SourceRecovery implements Recovery {
    private final Optional<Path> folder;
    private final String jobId;
    private final byte[] bookmark;

    SourceRecovery(Task task, int step, String jobId, byte[] bookmark) {
        this.folder = task.folderOf(step);
        this.jobId = jobId;
        this.bookmark = bookmark;
    }

    @Override
    public String jobId() {
        return jobId;
    }

    @Override
    public long epoch() {
        return bookmark.length == 0 ? 0 : 1;
    }

    @Override
    public Optional<byte[]> saved() {
        return bookmark.length == 0 ? Optional.empty() : Optional.of(bookmark);
    }

    @Override
    public Path folder() {
        return folder.orElseThrow(() -> new BraidException(
                ErrorCode.INVALID_ARGUMENT,
                "This source needs a folder beside Flink's checkpoints.",
                "Give --state a folder that every machine of the cluster has."));
    }

    @Override
    public boolean wantsJournal() {
        return folder.isPresent();
    }

    @Override
    public boolean replays() {
        throw new IllegalStateException("only a sink may ask whether the job replays");
    }

    /** Flink decides when. */
    @Override
    public void requestCheckpoint() {}
}
