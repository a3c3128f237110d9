package dev.braid.internal.operators.reconcile;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.api.Sorter;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import org.jspecify.annotations.Nullable;

/**
 * Holds the rows of all inputs on one shelf, each marked with its input. The first row of a key to fall due takes the
 * rest of its group with it.
 */
public final class ReconcileOperator implements Operator {
    private final Context context;
    private final Side[] sides;
    private final Group group;
    private final long withinNanos;
    private final boolean timeBound;
    private final Shelf held;

    public ReconcileOperator(Reconcile reconcile, int[] widths, Context context) {
        this.context = context;
        this.withinNanos = reconcile.withinNanos();
        this.timeBound = withinNanos != Times.END;
        Sorter.Ranking<Row> order = Sorter.by(timeBound ? Stamps::compareInTime : Stamps::compare);
        this.sides = new Side[widths.length];
        for (int input = 0; input < sides.length; input++) {
            sides[input] =
                    new Side(reconcile.sides().get(input), widths[input], reconcile.keepLast(), context.sorter(order));
        }
        this.group = new Group(sides, reconcile.comparisons(), context);
        this.held = context.queue(timeBound ? Shelf.Order.TIME : Shelf.Order.GROUPED, this::onGroupClosed);
    }

    @Override
    public void onRow(int input, Row row) {
        if (timeBound && Admission.refuseUnordered(context, input, row)) {
            return;
        }
        Key key;
        try {
            sides[input].checkAggregates(row);
            key = sides[input].keys().read(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        held.hold(key, row, timeBound ? Times.plus(row.time(), withinNanos) : Times.END, input);
    }

    private void onGroupClosed(Shelf.Due opener) {
        long time = timeBound ? opener.row().time() : Row.NO_TIME;
        Key key = opener.key();
        if (key == null) {
            closeWithoutKey(opener.marks(), opener.row(), time);
            return;
        }
        for (Shelf.Cursor member = held.ascending(key, time, opener.due()); member.next(); ) {
            group.add(member.marks(), member.row());
        }
        group.close(true, time);
        held.release(key, time, opener.due());
    }

    private void closeWithoutKey(int input, Row row, long time) {
        try {
            sides[input].checkKeyParts(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        group.add(input, row);
        group.close(false, time);
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return Admission.keyOrNull(sides[input].keys(), row);
    }

    @Override
    public long outputTime(long clock) {
        return Times.minus(clock, withinNanos);
    }
}
