package dev.braid.internal.runtime;

import dev.braid.internal.core.tally.Tally;

/**
 * How far a job has come.
 *
 * @param bytesToRead -1 unless every source has a known size. A file that is read twice counts twice
 */
public record Headway(Tally tally, long bytesRead, long bytesToRead) {
    /** That of jobs which may never end. */
    public Headway(Tally tally) {
        this(tally, 0, -1);
    }
}
