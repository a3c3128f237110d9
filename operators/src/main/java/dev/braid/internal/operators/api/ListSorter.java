package dev.braid.internal.operators.api;

import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.List;

/** A sorter that has all its rows in memory. */
public final class ListSorter<T> implements Sorter<T> {
    private final Ranking<T> ranking;
    private final List<T> rows = new ArrayList<>();
    private boolean sorted = true;

    public ListSorter(Ranking<T> ranking) {
        this.ranking = ranking;
    }

    @Override
    public void add(Row row) {
        sorted = rows.isEmpty();
        rows.add(ranking.rank(row));
    }

    @Override
    public long size() {
        return rows.size();
    }

    @Override
    public T get(long index) {
        if (!sorted) {
            rows.sort(ranking);
            sorted = true;
        }
        return rows.get((int) index);
    }

    @Override
    public void clear() {
        rows.clear();
    }
}
