package dev.braid.connector;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What a job that keeps state lends to one of its sources or sinks, so that it can go on after a stop or a crash. */
public interface Recovery {
    /** Letters and digits that tell this state folder from every other, for as long as it lasts. */
    String jobId();

    /** The number of the checkpoint that the job goes on from, or 0. Each later one has the next number. */
    long epoch();

    /** What this source or sink gave to that checkpoint; nothing if the job is new, or has gained it since. */
    Optional<byte[]> saved();

    /** A folder within the job's state that is this source's or sink's alone. It may not exist yet. */
    Path folder();

    /** Whether a source whose senders keep nothing for it is to write a journal. A rule with {@code qos} 0 does not. */
    boolean wantsJournal();

    /**
     * Whether every source of the job {@link Source#canReplay}, so that rows given after a checkpoint come again after a
     * crash. If not, a sink must neither hold rows back for a checkpoint nor take any back. It is known only once every
     * source has had {@link Source#recover}, which is before any sink has {@link Sink#recover}.
     */
    boolean replays();

    /** For a sink, the layouts that it will be started with. */
    default List<Layout> layouts() {
        return List.of();
    }

    /** Whether the run that took that checkpoint is known to have crashed or failed, and so completed no output. */
    default boolean wasInterrupted() {
        return false;
    }

    /** Asks for a checkpoint without waiting for the interval, as when a journal is filling up. Any thread may call it. */
    void requestCheckpoint();

    /** Says, while it is being recovered, that {@link #saved} is not of what it now reads or writes. */
    default void requireFirstCheckpoint() {}

    /**
     * Whether the job has been asked to stop and go on later. A sink whose rows are in a checkpoint then need not wait out
     * an outage in {@link SinkWriter#finish}. Any thread may ask.
     */
    default boolean isStopping() {
        return false;
    }
}
