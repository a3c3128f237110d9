package dev.braid.internal.formats.testing;

import dev.braid.connector.Recovery;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** What a job would lend to a source or sink, with switches that a test may set. */
public final class TestRecovery implements Recovery {
    public final AtomicInteger requests = new AtomicInteger();
    public volatile boolean stopping;
    public boolean wantsJournal = true;

    private final Path folder;
    private final byte[] saved;

    /** With no bytes, the job is new. */
    public TestRecovery(Path folder, byte... saved) {
        this.folder = folder;
        this.saved = saved;
    }

    @Override
    public String jobId() {
        return Integer.toHexString(folder.hashCode());
    }

    @Override
    public long epoch() {
        return saved.length == 0 ? 0 : 1;
    }

    @Override
    public Optional<byte[]> saved() {
        return saved.length == 0 ? Optional.empty() : Optional.of(saved);
    }

    @Override
    public Path folder() {
        return folder;
    }

    @Override
    public boolean wantsJournal() {
        return wantsJournal;
    }

    @Override
    public boolean replays() {
        return wantsJournal;
    }

    @Override
    public void requestCheckpoint() {
        requests.incrementAndGet();
    }

    @Override
    public boolean isStopping() {
        return stopping;
    }
}
