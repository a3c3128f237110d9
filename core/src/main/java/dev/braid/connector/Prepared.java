package dev.braid.connector;

/**
 * A sink's part in one checkpoint. Its methods are called in this order, on a thread that may wait, while the job goes on
 * delivering later rows. There is one checkpoint under way at a time. A job that fails interrupts that thread.
 *
 * <p>On Flink a checkpoint may be given up, so several may be secured before any is committed. They are then committed in
 * order, once the latest is durable.
 */
public interface Prepared {
    /** For a sink that has nothing to keep. */
    Prepared NOTHING = () -> new byte[0];

    /**
     * Makes sure that the rows before the checkpoint will outlast a crash, and gives what a restart needs to know of
     * them, which comes back as {@link Recovery#saved}. That may be the rows themselves.
     */
    byte[] secure();

    /** The checkpoint is durable, so rows that waited for it may be written. After a crash the sink does so in its start. */
    default void commit() {}
}
