package dev.braid.internal.operators.window;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;

/** Windows of so many rows. Rows that have been in none when the input ends count as pending. */
final class CountWindows implements Operator {
    private final Context context;
    private final WindowRule.Count rule;
    private final boolean timed;
    private final Members members;
    private final Counter rows;

    CountWindows(WindowRule.Count rule, boolean timed, Audience audience, Context context) {
        this.context = context;
        this.rule = rule;
        this.timed = timed;
        this.members = new Members(context, audience, timed, false, due -> audience.onLeaving(due, Outcome.PENDING));
        this.rows = new Counter(context);
    }

    @Override
    public void onRow(int input, Row row) {
        if (timed && Admission.refuseUnordered(context, input, row)) {
            return;
        }
        long seen = rows.increment();
        members.add(Key.EMPTY, input, row, Times.END);
        if (seen > rule.size()) {
            members.dropFirst(Key.EMPTY);
        }
        if (seen >= rule.size() && seen % rule.step() == 0) {
            members.emit(Key.EMPTY, members.firstTime(Key.EMPTY), row.time(), row.time());
        }
    }

    @Override
    public Key partition(int input, Row row) {
        return Key.EMPTY;
    }
}
