package dev.braid.internal.operators.api;

import dev.braid.row.Row;
import java.util.Comparator;

/**
 * A sorted list of more rows than memory may have room for. It is no state: an operator clears it before its call returns.
 *
 * @param <T> a row as it is compared
 */
public interface Sorter<T> {
    /** An order of rows. Equal ones stay as they were added. */
    interface Ranking<T> extends Comparator<T> {
        /** Works out once what comparisons need. It does not fail. */
        T rank(Row row);

        Row rowOf(T ranked);
    }

    /** An order that needs nothing worked out. */
    static Ranking<Row> by(Comparator<Row> order) {
        return new Ranking<>() {
            @Override
            public Row rank(Row row) {
                return row;
            }

            @Override
            public Row rowOf(Row ranked) {
                return ranked;
            }

            @Override
            public int compare(Row first, Row second) {
                return order.compare(first, second);
            }
        };
    }

    /** No order but that in which rows are added. */
    static Ranking<Row> asAdded() {
        return by(Comparator.comparingInt(unused -> 0));
    }

    /** The row is not copied, and must stay valid until {@link #clear}. */
    void add(Row row);

    long size();

    /** It is cheap only for the same row as last time, or the next. */
    T get(long index);

    void clear();
}
