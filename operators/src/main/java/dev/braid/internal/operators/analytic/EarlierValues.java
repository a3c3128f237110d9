package dev.braid.internal.operators.analytic;

import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** For {@code lag} and {@code latest}. It keeps cells and not values, so a result has every digit that was read. */
final class EarlierValues implements Memory {
    private final long distance;
    private final boolean ignoreNull;
    private final boolean countsOwnRow;
    private final Deque<Row> kept = new ArrayDeque<>(2);

    EarlierValues(long distance, boolean ignoreNull, boolean countsOwnRow) {
        this.distance = distance;
        this.ignoreNull = ignoreNull;
        this.countsOwnRow = countsOwnRow;
    }

    @Override
    public void take(Row arguments, RowBuilder out) {
        if (countsOwnRow) {
            keep(arguments);
            skip(out);
        } else {
            skip(out);
            keep(arguments);
        }
    }

    @Override
    public void skip(RowBuilder out) {
        if (kept.size() < distance) {
            out.addMissing();
        } else if (kept.getFirst().isNull(0)) {
            // Even if the field was missing: a missing result would ask for the call's default.
            out.addValue(null);
        } else {
            out.addCell(kept.getFirst(), 0);
        }
    }

    private void keep(Row arguments) {
        if (ignoreNull && arguments.isNull(0)) {
            return;
        }
        if (kept.size() == distance) {
            kept.removeFirst();
        }
        kept.addLast(arguments.copy());
    }

    @Override
    public List<?> save() {
        return kept.stream().map(Row::bytes).toList();
    }

    @Override
    public void restore(List<?> saved) {
        saved.forEach(bytes -> kept.addLast(new Row((byte[]) bytes, 0)));
    }
}
