package dev.braid.internal.operators.window;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.KeyReader;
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
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window for each row. A row is held until the last window that could reach back to it has closed. */
final class SlidingWindows implements Operator {
    private final Context context;
    private final WindowRule.Sliding rule;
    private final List<@Nullable Evaluator> whenByInput = new ArrayList<>();
    private final Shelf closing;
    private final Members members;
    private final KeyReader keys;
    private final RowBuilder marker = new RowBuilder();

    SlidingWindows(List<WindowRule.Sliding> rules, Audience audience, Context context) {
        this.context = context;
        this.rule = rules.get(0);
        for (WindowRule.Sliding ofInput : rules) {
            whenByInput.add(ofInput.when() == null ? null : Evaluators.compile(ofInput.when()));
        }
        // Declared first, so that a window closes before the rows at its very start leave.
        this.closing = context.shelf(
                Shelf.Order.ARRIVAL,
                due -> close(requireNonNull(due.key()), due.row().time(), due.due()));
        this.keys = new KeyReader(Evaluators.compileAll(rule.key()), true);
        this.members = new Members(
                context, audience, true, !rule.key().isEmpty(), due -> audience.onLeaving(due, Outcome.FILTERED));
    }

    @Override
    public void onRow(int input, Row row) {
        if (Admission.refuseUnordered(context, input, row)) {
            return;
        }
        Evaluator when = whenByInput.get(input);
        boolean hasWindow;
        try {
            hasWindow = when == null || when.test(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        long lastInstant = Times.plus(row.time(), Math.max(rule.delayNanos() - 1, 0));
        Key key = partition(input, row);
        members.add(key, input, row, Times.plus(lastInstant, rule.sizeNanos()));
        if (hasWindow && rule.byArrival() && rule.delayNanos() == 0) {
            // Records that are taken in together have one time, but each came before the next.
            close(key, row.time(), lastInstant);
        } else if (hasWindow && !sharesWindow(key, row)) {
            marker.restart(0, row.time(), false);
            closing.hold(key, marker.finish(), lastInstant, 0);
        }
    }

    private boolean sharesWindow(Key key, Row row) {
        if (rule.key().isEmpty()) {
            return false;
        }
        Shelf.Cursor latest = closing.descending(key, Times.START, Times.END);
        return latest.next() && latest.row().time() == row.time();
    }

    private void close(Key key, long time, long lastInstant) {
        members.emit(key, Times.minus(time, rule.sizeNanos()), Times.plus(time, rule.delayNanos()), lastInstant);
    }

    @Override
    public Key partition(int input, Row row) {
        // A planner gives these rules only keys that cannot fail.
        return requireNonNull(keys.read(row));
    }
}
