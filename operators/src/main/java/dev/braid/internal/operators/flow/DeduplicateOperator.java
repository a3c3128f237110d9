package dev.braid.internal.operators.flow;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Passes each key's first arrival. Whether a row is a repeat is decided from its own time and the time until which its
 * key is remembered, so it does not depend on how promptly keys are forgotten.
 */
public final class DeduplicateOperator implements Operator {
    private final Context context;
    private final KeyReader keys;
    private final long withinNanos;
    private final Shelf seen;

    /** Only the key has to be remembered. */
    private final Row marker = RowBuilder.emptyRow();

    public DeduplicateOperator(Operation.Deduplicate deduplicate, Context context) {
        this.context = context;
        this.keys = new KeyReader(Evaluators.compileAll(deduplicate.key()), deduplicate.nullsMatch());
        this.withinNanos = deduplicate.withinNanos();
        this.seen = context.shelf(Shelf.Order.ARRIVAL, due -> {});
    }

    @Override
    public void onRow(int input, Row row) {
        Key key;
        try {
            key = keys.read(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        if (key != null && isRepeat(key, row)) {
            context.count(input, Outcome.DUPLICATE);
            return;
        }
        context.count(input, key == null ? Outcome.NO_KEY : Outcome.PASSED);
        context.emit(row);
    }

    private boolean isRepeat(Key key, Row row) {
        Shelf.Cursor earlier = seen.all(key);
        if (earlier.next()) {
            if (row.time() <= earlier.due()) {
                return true;
            }
            earlier.release();
        }
        boolean forEver = withinNanos == Times.END || row.time() == Row.NO_TIME;
        long from = row.isLate() ? Math.max(row.time(), context.now()) : row.time();
        seen.hold(key, marker, forEver ? Times.END : Times.plus(from, withinNanos), 0);
        return false;
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return Admission.keyOrNull(keys, row);
    }
}
