package dev.braid.internal.operators.window;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.WindowRule;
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

/** A window for each row. A row is held until the last window that could reach back to it has closed. */
final class SlidingWindows implements Operator {
    private final Context context;
    private final WindowRule.Sliding rule;
    private final @Nullable Evaluator when;
    private final Shelf closing;
    private final Members members;
    private final RowBuilder marker = new RowBuilder();

    SlidingWindows(WindowRule.Sliding rule, Context context) {
        this.context = context;
        this.rule = rule;
        this.when = rule.when() == null ? null : Evaluators.compile(rule.when());
        // Declared first, so that a window closes before the rows at its very start leave.
        this.closing = context.shelf(Shelf.Order.ARRIVAL, this::close);
        this.members = new Members(context, true, false, due -> Members.countIfUnused(context, due, Outcome.FILTERED));
    }

    @Override
    public void onRow(int input, Row row) {
        if (Admission.refuseUnordered(context, input, row)) {
            return;
        }
        boolean hasWindow;
        try {
            hasWindow = when == null || when.test(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        long lastInstant = Times.plus(row.time(), Math.max(rule.delayNanos() - 1, 0));
        members.add(Key.EMPTY, row, Times.plus(lastInstant, rule.sizeNanos()));
        if (hasWindow) {
            marker.restart(0, row.time(), false);
            closing.hold(null, marker.finish(), lastInstant, 0);
        }
    }

    private void close(Shelf.Due due) {
        long time = due.row().time();
        members.emit(Key.EMPTY, Times.minus(time, rule.sizeNanos()), Times.plus(time, rule.delayNanos()), due.due());
    }

    @Override
    public Key partition(int input, Row row) {
        return Key.EMPTY;
    }
}
