package dev.braid.internal.runtime.state.disk;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Where state goes that is past a memory budget, and how large the buffers may be that take it there. */
public record Scratch(Path folder, long budgetBytes) {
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

    BraidException failure(Throwable cause) {
        return new BraidException(
                        ErrorCode.STATE_UNWRITABLE,
                        "The state has outgrown its memory, and cannot be kept in " + folder + ": " + reason(cause)
                                + ".",
                        "Make room there, name another folder with TMPDIR, or allow more memory with --memory.")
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
