package dev.braid.internal.formats.message;

import dev.braid.connector.PolledReader;
import dev.braid.error.BraidException;
import java.util.concurrent.CompletableFuture;

/** Carries messages from the threads that receive them to the job, in order. Any thread may call it. */
public interface Inbox extends PolledReader {
    /**
     * Adds a message even if there is no room, so it is for the sender to stop. Returns false, without adding it, once
     * the inbox has stopped accepting.
     *
     * @param whenKept run in the order of the messages, once this one is in the journal or, with none, the job has taken
     *     it; never, if that does not come about
     */
    boolean add(Message message, Runnable whenKept);

    /** Gives true once a stop would lose no message so far, nor with a journal a crash; or false if the disk fails. */
    CompletableFuture<Boolean> secured();

    /** An inbox that holds nothing has room for a message of any size. */
    boolean hasRoomFor(int payloadBytes);

    /** The listener is run, with no lock held, whenever there may be more room. */
    void whenRoom(Runnable listener);

    /** The task is run once, with no lock held, by the thread that closes the inbox. */
    void whenClosed(Runnable task);

    /** False once the inbox is draining, closed or failed. */
    boolean isAccepting();

    boolean isEmpty();

    /** Whether the job has read it to its end, as after a drain, and did not just close it, as after a failure. */
    boolean hasEnded();

    /** Makes {@link #next} throw, once it has given what is held. It does nothing to an inbox that is already ending. */
    void fail(BraidException cause);
}
