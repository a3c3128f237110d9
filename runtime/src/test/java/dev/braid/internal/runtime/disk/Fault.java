package dev.braid.internal.runtime.disk;

/** What a {@link SimulatedDisk} can do to a job. */
public enum Fault {
    /** The process is killed: nothing more is written, and the write that was under way is torn. */
    DEATH,
    /** Nothing can grow any more. */
    FULL,
    /** One sync fails. */
    FAILED_SYNC
}
