package dev.braid.internal.operators.flow;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/** Passes every row of every input. Behind {@link InTimeOrder} it is the ordered merge. */
public final class UnionOperator implements Operator {
    private final Context context;
    private final boolean ordered;
    private final boolean stamped;
    private final RowBuilder out = new RowBuilder();

    /** Unless {@code stamped}, nothing will look at the rows' stamps, and they pass as they are. */
    public UnionOperator(Operation.Union union, boolean stamped, Context context) {
        this.stamped = stamped;
        this.context = context;
        this.ordered = union.ordered();
    }

    @Override
    public void onRow(int input, Row row) {
        if (ordered && Admission.refuseUnordered(context, input, row)) {
            return;
        }
        context.count(input, Outcome.PASSED);
        context.emit(stamped ? restamped(input, row) : row);
    }

    private Row restamped(int input, Row row) {
        out.restart(row.width(), row.time(), row.isLate());
        if (ordered) {
            // So that a later step that goes by position sees the merged order.
            out.stampRank(row.time());
        }
        out.stampInput(input);
        out.stampLike(row);
        out.addCells(row, row.width());
        return out.finish();
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return ordered ? Key.EMPTY : null;
    }
}
