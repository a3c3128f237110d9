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
import org.jspecify.annotations.Nullable;

/** Windows that rows open and close by conditions. A key's window is open exactly when it has rows. */
final class StateWindows implements Operator {
    private final Context context;
    private final boolean timed;
    private final KeyReader keys;
    private final Evaluator opens;
    private final @Nullable Evaluator closes;
    private final Members members;

    StateWindows(WindowRule.State rule, boolean timed, Context context) {
        this.context = context;
        this.timed = timed;
        this.keys = new KeyReader(Evaluators.compileAll(rule.key()), true);
        this.opens = Evaluators.compile(rule.open());
        this.closes = rule.close() == null ? null : Evaluators.compile(rule.close());
        this.members = new Members(context, timed, !rule.key().isEmpty(), this::closeAtEnd);
    }

    @Override
    public void onRow(int input, Row row) {
        if (timed && Admission.refuseUnordered(context, input, row)) {
            return;
        }
        Key key;
        boolean open;
        boolean matches;
        try {
            key = requireNonNull(keys.read(row));
            open = !members.isEmpty(key);
            matches = (open && closes != null ? closes : opens).test(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }

        if (!open && !matches) {
            context.count(input, Outcome.FILTERED);
        } else if (!open || !matches) {
            members.add(key, row, Times.END);
        } else if (closes != null) {
            members.add(key, row, Times.END);
            closeAt(key, row.time());
        } else {
            closeAt(key, row.time());
            members.add(key, row, Times.END);
        }
    }

    private void closeAt(Key key, long time) {
        members.close(key, members.firstTime(key), time, time);
    }

    /** Time may have passed its last row long ago, by how much depending on timing. No row is later than this. */
    private void closeAtEnd(Shelf.Due due) {
        Key key = requireNonNull(due.key()).copy();
        members.close(key, members.firstTime(key), members.lastTime(key), Times.LATEST);
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return Admission.keyOrNull(keys, row);
    }
}
