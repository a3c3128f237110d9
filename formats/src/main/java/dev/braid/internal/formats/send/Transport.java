package dev.braid.internal.formats.send;

import dev.braid.connector.SinkWriter;
import dev.braid.row.Row;

/** Carries a {@link MessageWriter}'s messages. Except for {@link #send}, each method is as in {@link SinkWriter}. */
public interface Transport {
    /** Called by one thread at a time, in order. What reaches nobody is reported to the message, now or later. */
    void send(Outgoing message);

    /** Whether the row's message has no payload, so that none is made. Any thread may ask. */
    default boolean isTombstone(int query, Row row) {
        return false;
    }

    default void flush() {}

    default long nanosUntilFlush() {
        return Long.MAX_VALUE;
    }

    default long unconfirmedRows(int query) {
        return 0;
    }

    default boolean isFull(Runnable whenRoom) {
        return false;
    }

    /** It comes only once the earlier rows have been sent, however long they lingered. */
    default void promiseTime(int query, String field, long epochNanos) {}

    default void endQuery(int query) {}

    default void finish() {}

    default void close() {}
}
