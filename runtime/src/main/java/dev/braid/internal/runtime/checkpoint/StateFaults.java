package dev.braid.internal.runtime.checkpoint;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;

/** Words what the disk did to a state folder. */
final class StateFaults {
    private StateFaults() {}

    static BraidException unwritable(Path folder, IOException cause) {
        return new BraidException(
                        ErrorCode.STATE_UNWRITABLE,
                        "State cannot be saved in '" + folder + "': " + reason(cause) + ".",
                        "Make room or mend the fault, and start the job again. It goes on from its last checkpoint.")
                .causedBy(cause);
    }

    static BraidException unreadable(Path path, IOException cause) {
        return new BraidException(
                        ErrorCode.STATE_DAMAGED,
                        "'" + path + "' cannot be read: " + reason(cause) + ".",
                        "Check its permissions and its disk.")
                .causedBy(cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return "it is not a folder";
        }
        return cause instanceof FileSystemException known && known.getReason() != null
                ? known.getReason()
                : String.valueOf(cause.getMessage());
    }
}
