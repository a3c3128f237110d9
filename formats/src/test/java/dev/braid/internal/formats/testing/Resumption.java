package dev.braid.internal.formats.testing;

import dev.braid.connector.Recovery;
import java.nio.file.Path;
import java.util.Optional;

/** What a job would lend to a source or sink that needs no journal. */
public record Resumption(String jobId, long epoch, Optional<byte[]> saved, Path folder, boolean replays)
        implements Recovery {
    @Override
    public boolean wantsJournal() {
        return false;
    }

    @Override
    public void requestCheckpoint() {}
}
