package dev.braid.internal.runtime.state.heap;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * A shelf as the runtime sees it, wherever its rows are. A row is given a turn each time that it is held or postponed.
 * Turns count up, and settle the order of rows that are due together where nothing else does.
 */
public interface StoredShelf extends Shelf {
    /** Takes held rows one by one. The key and the row are lent. */
    interface Receiver {
        void accept(@Nullable Key key, Row row, long due, int marks, long turn);
    }

    /** Holds a row that already has its turn. */
    void add(@Nullable Key key, Row row, long due, int marks, long turn);

    /** Gives every row. Adding them to an empty shelf in that order makes a shelf like this one. */
    void copyTo(Receiver receiver);

    long size();

    /** The earliest due time; {@link Times#END} if there is none. */
    long firstDue();

    /** Gives the handler the row that is due first. */
    void handleFirst();

    /** Drops every row, and gives back the memory and files that they took. */
    void clear();
}
