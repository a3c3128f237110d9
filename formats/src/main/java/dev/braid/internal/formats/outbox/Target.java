package dev.braid.internal.formats.outbox;

import dev.braid.connector.Refusal;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Where an {@link Outbox} writes. One thread at a time writes, and waits out any outage. It gives up only with a
 * {@code BraidException}, for a fault that waiting will not cure or because the target was closed.
 */
public interface Target extends AutoCloseable {
    /** What was added to the outbox, in order. */
    interface Entries {
        /** It may be called again, for another attempt. */
        void forEach(Consumer<byte[]> reader);
    }

    /** Keeps the refused rows of an attempt where a restart will find them. */
    interface Notes {
        /** For each attempt, once an earlier mark is in place and only the commit is left. */
        void beforeCommit(List<Refusal.Failed> refused);

        /** For an attempt that began no transaction, as every entry was refused. It is the last. */
        void withoutCommit(List<Refusal.Failed> refused);
    }

    /**
     * Ends any transaction of an earlier writer and keeps it from making another. Gives the epoch that is marked then. It
     * is called once, before any {@link #writeOnce}, and does not wait out an outage.
     */
    OptionalLong fence();

    /** Writes entries with no mark, and so perhaps twice. Gives the rows that were refused. */
    List<Refusal.Failed> write(Entries entries);

    /** Writes the entries and marks the epoch in one transaction, unless it is marked already. */
    void writeOnce(long epoch, Entries entries, Notes notes);

    /** Says that writing has come to a halt, or goes on again, for a target that cannot tell by itself. */
    default void noteStall(boolean stalled) {}

    /** Any thread may call it, and it ends a write that is waiting. */
    @Override
    void close();
}
