package dev.braid.streams.tally;

/** What became of a record at one step. Each record has exactly one outcome at each step that it reaches. */
public enum Outcome {
    MATCHED,
    UNMATCHED,
    /** Its key was null. */
    NO_KEY,
    PASSED,
    FILTERED,
    DUPLICATE,
    /** It came after its source's watermark had passed its time. */
    LATE,
    /** A function threw, or a sink refused it. */
    FAILED,
    /** It was published to a memory topic that nobody was reading. */
    UNREAD,
    /** It is still held. */
    PENDING,
    /** Only at a source: it could not be read. */
    MALFORMED
}
