package dev.braid.internal.formats.journal;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.core.saved.StateReader;
import java.io.IOException;
import java.nio.file.Path;

/** Words what the disk did to a journal. */
final class JournalFaults {
    private JournalFaults() {}

    static BraidException unwritable(Path folder, IOException cause) {
        return new BraidException(
                        ErrorCode.STATE_UNWRITABLE,
                        "The journal in '" + folder + "' cannot be written: " + DurableFiles.reason(cause) + ".",
                        "Make room or mend the fault, and start the job again. Nothing was acknowledged that is not in the journal.")
                .causedBy(cause);
    }

    static BraidException unreadable(Path folder, IOException cause) {
        return new BraidException(
                        ErrorCode.STATE_DAMAGED,
                        "The journal in '" + folder + "' cannot be read: " + DurableFiles.reason(cause) + ".",
                        "Check its permissions and its disk.")
                .causedBy(cause);
    }

    static BraidException lacks(Path folder, long number) {
        return StateReader.damaged("the journal in '" + folder + "' has lost its entry " + number);
    }
}
