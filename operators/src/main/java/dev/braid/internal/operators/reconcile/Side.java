package dev.braid.internal.operators.reconcile;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.function.Accumulator;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.plan.Reconcile;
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
    private final List<Row> rows = new ArrayList<>();

    Side(Reconcile.Side side, int width, boolean keepLast) {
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

    /** The group's rows from this input, first to last. */
    List<Row> rows() {
        return rows;
    }

    boolean hasData() {
        return !rows.isEmpty();
    }

    boolean hasDuplicates() {
        return !many && rows.size() > 1;
    }

    Row kept() {
        return rows.get(keptIndex());
    }

    Row removeKept() {
        return rows.remove(keptIndex());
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
        out.addLong(rows.size());
        if (aggregates.size() > 0) {
            List<Accumulator> accumulators = aggregates.start();
            for (Row row : rows) {
                AggregateCalls.add(aggregates.prepare(row), accumulators);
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

    private int keptIndex() {
        return keepLast ? rows.size() - 1 : 0;
    }
}
