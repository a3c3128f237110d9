package dev.braid.internal.server.running;

/** What becomes of the rows that a job holds when it is stopped. */
public enum Stop {
    /** They are saved, and the job goes on with them when it starts again. */
    SUSPEND,
    /** Every window and join that waits is closed, for good. */
    DRAIN
}
