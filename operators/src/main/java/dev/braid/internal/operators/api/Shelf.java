package dev.braid.internal.operators.api;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** Holds rows until they are due, and finds them by key and time meanwhile. */
public interface Shelf {
    /** The order of the rows of one key, and of rows that are due together. */
    enum Order {
        /** By time, then stamp. */
        TIME,
        /** As they were held. Searches ignore time. */
        ARRIVAL,
        /**
         * As {@link #ARRIVAL}, with a promise that lets a store do without an index. Every row is due at the end. Only
         * the handler searches: it reads the due row's key once, ascending, and then releases all of that key's rows.
         */
        GROUPED
    }

    /** Is given each row that falls due. When it returns, the row is released unless it was postponed. */
    interface DueHandler {
        void onDue(Due due);
    }

    /** A row on a shelf, during one call of the operator. */
    interface Held {
        /** Lent until the row is released or the operator's call returns. */
        Row row();

        long due();

        /** Bits that the operator keeps with the row. */
        int marks();

        void mark(int marks);
    }

    /** A row that has fallen due. Searches still find it. */
    interface Due extends Held {
        /** The key that it was held under. */
        @Nullable
        Key key();

        /** Keeps the row until a later time. */
        void postpone(long due);
    }

    /** A walk over held rows, which starts before the first. Meanwhile nothing else may add to or take from the shelf. */
    interface Cursor extends Held {
        boolean next();

        /** Takes the current row off the shelf. It will not fall due. */
        void release();
    }

    /**
     * Keeps a copy of a row.
     *
     * @param key null if it need not be found
     * @param due it is handled once the clock is past this, or at the end
     */
    void hold(@Nullable Key key, Row row, long due, int marks);

    /** The key's rows with times from {@code from} to {@code to}, both included, in the shelf's order. */
    Cursor ascending(Key key, long from, long to);

    /** As {@link #ascending}, last first. */
    Cursor descending(Key key, long from, long to);

    default Cursor all(Key key) {
        return ascending(key, Times.START, Times.END);
    }

    default void release(Key key, long from, long to) {
        for (Cursor cursor = ascending(key, from, to); cursor.next(); ) {
            cursor.release();
        }
    }
}
