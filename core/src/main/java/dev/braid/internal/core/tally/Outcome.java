package dev.braid.internal.core.tally;

import java.util.Locale;

/** What became of a record at one step. */
public enum Outcome {
    MATCHED,
    UNMATCHED,
    NO_KEY,
    PASSED,
    FILTERED,
    DUPLICATE,
    LATE,
    FAILED,

    /** The row was published to a memory topic that nobody was reading. */
    UNREAD,
    /** The record is still held, or was waiting for a count window to fill when the input ended. */
    PENDING,

    /** Only at a source: the record could not be read. */
    MALFORMED;

    /** Its name in the tally and the rejects. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it means that something was wrong with the record, which is what {@code --strict} asks. */
    public boolean isFault() {
        return this == MALFORMED || this == LATE || this == FAILED;
    }
}
