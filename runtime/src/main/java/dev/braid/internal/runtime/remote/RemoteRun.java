package dev.braid.internal.runtime.remote;

import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.runtime.Standing;
import java.util.function.Consumer;

/** A job that runs elsewhere, as its client follows it. Its methods throw {@link BraidException}. */
public interface RemoteRun extends AutoCloseable {
    /** Returns when the job has ended, or has been stopped or drained. */
    Tally await();

    /** The counts as they were last heard of. Any thread may ask. */
    Tally tallySoFar();

    /** Has a job that keeps state save it and close nothing that waits; one that keeps none is drained. Any thread may call it, and it does not wait. */
    void suspend();

    /** Ends the sources, so that everything that waits is closed. Any thread may call it, and it does not wait. */
    void drain();

    /** Where a job that keeps state stands, before or after {@link #await}. */
    Standing standing();

    /** The listener is given a sentence, on another thread, for each failure after which a cluster starts the job again. */
    void whenSetBack(Consumer<String> listener);

    /** Cancels the job if it is still running, and frees what the client holds. A cluster within this process ends with it. */
    @Override
    void close();
}
