package dev.braid.internal.runtime.source;

/** Something other than a row that a chunk had to tell. */
sealed interface Notice {
    /** The offset in the batch of the row that followed it. */
    int before();

    /** A record that could not be read. */
    record Malformed(int before, int part, long offset, String rawText, String detail) implements Notice {}

    record LaneOpened(int before, int part) implements Notice {}

    /** No later record of the lane, late ones apart, is earlier than this. */
    record Promise(int before, int part, long time) implements Notice {}

    record LaneEnded(int before, int part) implements Notice {}
}
