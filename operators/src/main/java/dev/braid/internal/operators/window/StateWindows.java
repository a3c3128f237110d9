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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Windows that rows open and close by conditions. A key's window is open exactly when it has rows. */
final class StateWindows implements Operator {
    /** The rule as it reads one input's rows. */
    private record Tests(
            KeyReader keys, Evaluator opens, @Nullable Evaluator closes) {
        static Tests of(WindowRule.State rule) {
            return new Tests(
                    new KeyReader(Evaluators.compileAll(rule.key()), true),
                    Evaluators.compile(rule.open()),
                    rule.close() == null ? null : Evaluators.compile(rule.close()));
        }
    }

    private final Context context;
    private final boolean timed;
    private final List<Tests> testsByInput;
    private final Members members;

    StateWindows(List<WindowRule.State> rules, boolean timed, Audience audience, Context context) {
        this.context = context;
        this.timed = timed;
        this.testsByInput = rules.stream().map(Tests::of).toList();
        this.members = new Members(context, audience, timed, !rules.get(0).key().isEmpty(), this::closeAtEnd);
    }

    @Override
    public void onRow(int input, Row row) {
        if (timed && Admission.refuseUnordered(context, input, row)) {
            return;
        }
        Tests tests = testsByInput.get(input);
        Evaluator closes = tests.closes();
        Key key;
        boolean open;
        boolean matches;
        try {
            key = requireNonNull(tests.keys().read(row));
            open = !members.isEmpty(key);
            matches = (open && closes != null ? closes : tests.opens()).test(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }

        if (!open && !matches) {
            context.count(input, Outcome.FILTERED);
        } else if (!open || !matches) {
            members.add(key, input, row, Times.END);
        } else if (closes != null) {
            members.add(key, input, row, Times.END);
            closeAt(key, row.time());
        } else {
            closeAt(key, row.time());
            members.add(key, input, row, Times.END);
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
        return Admission.keyOrNull(testsByInput.get(input).keys(), row);
    }
}
