package dev.braid.internal.flink.sink;

import dev.braid.connector.Layout;
import dev.braid.connector.Recovery;
import dev.braid.internal.core.plan.Operation;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one writer of a sink is lent in a job with checkpoints. */
final class SinkRecovery implements Recovery {
    private final Operation.Write write;
    private final SavedSink from;
    private final @Nullable Path folder;
    private final boolean replays;
    private boolean needsFirstCheckpoint;
    private volatile boolean isStopping;

    SinkRecovery(Operation.Write write, SavedSink from, @Nullable Path folder, boolean replays) {
        this.write = write;
        this.from = from;
        this.folder = folder;
        this.replays = replays;
        this.needsFirstCheckpoint = !from.type().equals(write.sink().type());
    }

    @Override
    public String jobId() {
        return from.writerId();
    }

    @Override
    public long epoch() {
        return from.epoch();
    }

    @Override
    public Optional<byte[]> saved() {
        boolean isOwn = from.type().equals(write.sink().type()) && from.bytes().length > 0;
        return isOwn ? Optional.of(from.bytes()) : Optional.empty();
    }

    @Override
    public Path folder() {
        if (folder == null) {
            throw SinkFolder.missing(write.sink());
        }
        return folder;
    }

    /** Only sources have one. */
    @Override
    public boolean wantsJournal() {
        return false;
    }

    @Override
    public boolean replays() {
        return replays;
    }

    @Override
    public List<Layout> layouts() {
        return write.layouts();
    }

    /** Flink decides when. */
    @Override
    public void requestCheckpoint() {}

    @Override
    public void requireFirstCheckpoint() {
        needsFirstCheckpoint = true;
    }

    @Override
    public boolean isStopping() {
        return isStopping;
    }

    boolean needsFirstCheckpoint() {
        return needsFirstCheckpoint;
    }

    void noteStopping() {
        isStopping = true;
    }
}
