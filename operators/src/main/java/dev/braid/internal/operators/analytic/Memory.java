package dev.braid.internal.operators.analytic;

import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.List;

/** What one analytic call remembers of one key's rows. */
interface Memory {
    /** Takes a row's arguments, which are lent, and adds the row's result. It does not fail. */
    void take(Row arguments, RowBuilder out);

    /** Adds the result for a row that is not to be remembered. */
    void skip(RowBuilder out);

    /** The state as values that a row can hold. */
    List<?> save();

    /** Gives a new memory the state that another saved. */
    void restore(List<?> saved);
}
