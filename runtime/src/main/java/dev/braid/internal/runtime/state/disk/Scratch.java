package dev.braid.internal.runtime.state.disk;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** Where state goes that is past a memory budget, and how large the buffers may be that take it there. */
public final class Scratch {
    private final Path folder;
    private final long budgetBytes;
    private final String advice;
    private final AtomicBoolean swept = new AtomicBoolean();

    /** The advice is for when the folder cannot be written. */
    public Scratch(Path folder, long budgetBytes, String advice) {
        this.advice = advice;
        this.folder = folder;
        this.budgetBytes = budgetBytes;
    }

    public Path folder() {
        return folder;
    }

    public long budgetBytes() {
        return budgetBytes;
    }

    /** What a {@link Database} takes outside the heap. It fills one write buffer while it writes out another. */
    public long storeBytes() {
        return storeCacheBytes() + 2 * storeWriteBufferBytes();
    }

    /** How much is sorted in memory at once. */
    public int sortBytes() {
        return (int) share(4, 256, 32 << 20);
    }

    /** The buffer of each run that is being read or written. */
    int runBufferBytes() {
        return (int) share(1024, 2 << 10, 64 << 10);
    }

    long storeCacheBytes() {
        return share(4, 8 << 20, 256 << 20);
    }

    long storeWriteBufferBytes() {
        return share(8, 8 << 20, 64 << 20);
    }

    /** A file that loses its name as soon as it is open, so that not even a crash leaves it behind. */
    FileChannel newFile() throws IOException {
        return OwnedFolder.openNameless(folder, !swept.getAndSet(true));
    }

    BraidException failure(Throwable cause) {
        return new BraidException(
                        ErrorCode.STATE_UNWRITABLE,
                        "The state has outgrown its memory, and cannot be kept in " + folder + ": " + reason(cause)
                                + ".",
                        advice)
                .causedBy(cause);
    }

    private static String reason(Throwable cause) {
        if (cause instanceof NoSuchFileException) {
            return "there is no such folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission is denied";
        }
        return cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
    }

    private long share(int divisor, long least, long most) {
        return Math.max(least, Math.min(most, budgetBytes / divisor));
    }
}
