package dev.braid.internal.runtime.checkpoint;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.DurableFiles;
import java.io.IOException;
import java.nio.file.Path;

/** Words what the disk did to a state folder. */
final class StateFaults {
    private StateFaults() {}

    static BraidException unwritable(Path folder, IOException cause) {
        return new BraidException(
                        ErrorCode.STATE_UNWRITABLE,
                        "State cannot be saved in '" + folder + "': " + DurableFiles.reason(cause) + ".",
                        "Make room or mend the fault, and start the job again. It goes on from its last checkpoint.")
                .causedBy(cause);
    }

    static BraidException unreadable(Path path, IOException cause) {
        return new BraidException(
                        ErrorCode.STATE_DAMAGED,
                        "'" + path + "' cannot be read: " + DurableFiles.reason(cause) + ".",
                        "Check its permissions and its disk.")
                .causedBy(cause);
    }
}
