package dev.braid.internal.operators.reconcile;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.function.Accumulator;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.operators.api.Sorter;
import dev.braid.internal.operators.support.AggregateCalls;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One input of a reconcile, and its rows in the group that is being worked on. */
final class Side {
    private final int width;
    private final boolean many;
    private final boolean keepLast;
    private final List<Evaluator> keyParts;
    private final KeyReader keys;
    private final AggregateCalls aggregates;
    private final Sorter<Row> rows;

    // The rows that have not been removed.
    private long first;
    private long size;

    Side(Reconcile.Side side, int width, boolean keepLast, Sorter<Row> rows) {
        this.rows = rows;
        this.width = width;
        this.many = side.many();
        this.keepLast = keepLast;
        this.keyParts = Evaluators.compileAll(side.key());
        this.keys = new KeyReader(keyParts, false);
        this.aggregates = new AggregateCalls(side.aggregates());
    }

    KeyReader keys() {
        return keys;
    }

    /** Throws {@link ValueException} if an aggregate will not be able to take the row. */
    void checkAggregates(Row row) {
        if (aggregates.size() > 0) {
            List<@Nullable Object> unused = aggregates.prepare(row);
        }
    }

    /** Throws {@link ValueException} if {@link #addKey} will. Reading a key stops at its first null part. */
    void checkKeyParts(Row row) {
        keyParts.forEach(part -> part.evaluate(row));
    }

    /** The row must stay valid until {@link #clear}. */
    void add(Row row) {
        rows.add(row);
        size++;
    }

    long size() {
        return size;
    }

    /** The group's rows from this input are best read first to last. */
    Row row(long index) {
        return rows.get(first + index);
    }

    void clear() {
        rows.clear();
        first = 0;
        size = 0;
    }

    boolean hasData() {
        return size > 0;
    }

    boolean hasDuplicates() {
        return !many && size > 1;
    }

    Row kept() {
        return row(keepLast ? size - 1 : 0);
    }

    Row removeKept() {
        Row kept = kept();
        first += keepLast ? 0 : 1;
        size--;
        return kept;
    }

    int cellCount() {
        return width + 1 + aggregates.size();
    }

    void addCells(RowBuilder out) {
        if (hasData()) {
            out.addCells(kept(), width);
        } else {
            out.addMissing(width);
        }
        out.addLong(size);
        if (aggregates.size() > 0) {
            List<Accumulator> accumulators = aggregates.start();
            for (long index = 0; index < size; index++) {
                AggregateCalls.add(aggregates.prepare(row(index)), accumulators);
            }
            AggregateCalls.addResults(accumulators, out);
        }
    }

    /** Adds the key as this input spells it. */
    void addKey(RowBuilder out) {
        if (keyParts.size() == 1) {
            keyParts.get(0).write(kept(), out);
            return;
        }
        List<@Nullable Object> parts = new ArrayList<>();
        for (Evaluator part : keyParts) {
            parts.add(part.evaluate(kept()));
        }
        out.addValue(parts);
    }
}
