package dev.braid.internal.core.connect;

import dev.braid.connector.SinkWriter;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** A writer that may take a log's messages whole, which saves making a row of each and taking that apart again. */
public interface KeyedWriter extends SinkWriter {
    /** Messages that one thread gathers, and that are then delivered as the rows which they stand for would be. */
    interface Messages extends Parcel {
        /**
         * Adds a message, whose arrays it keeps. One with no value stands for a deletion.
         *
         * @param origin gives only the position that a refusal names, and is lent
         * @param epochMillis negative if it has no timestamp
         */
        void add(
                Row origin,
                byte @Nullable [] key,
                byte @Nullable [] headers,
                byte @Nullable [] value,
                long epochMillis);
    }

    /** In place of {@link #encode}, or null if the query's rows must go that way. Any thread may call it. */
    @Nullable
    Messages newMessages(int query, int count);
}
