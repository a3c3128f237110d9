package dev.braid.internal.formats.journal;

import java.util.List;

/**
 * Entries that were made durable together.
 *
 * @param firstNumber that of its first entry. The others follow on
 * @param arrivalNanos when they were written, since the epoch
 */
public record Frame(long firstNumber, long arrivalNanos, List<byte[]> entries) {
    /** The number of the entry after its last. */
    public long endNumber() {
        return firstNumber + entries.size();
    }
}
