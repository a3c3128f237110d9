package dev.braid.internal.operators.window;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.core.time.WindowGrid;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;

/**
 * Windows that end when rows stop coming. The open one has a marker, whose time is its start. That falls due when the
 * session might end, and is put off if rows have come since.
 */
final class SessionWindows implements Operator {
    private final Context context;
    private final WindowRule.Session rule;
    private final WindowGrid cuts;
    private final Shelf open;

    /** Has a marker with the time of the last cut, for as long as a row would go on with the session that was cut. */
    private final Shelf remainder;

    private final Members members;
    private final KeyReader keys;
    private final RowBuilder marker = new RowBuilder();

    SessionWindows(WindowRule.Session rule, Audience audience, Context context) {
        this.context = context;
        this.rule = rule;
        this.cuts = new WindowGrid(new Window(rule.maxNanos(), rule.maxNanos(), rule.zone()));
        this.keys = new KeyReader(Evaluators.compileAll(rule.key()), true);
        this.open = context.shelf(Shelf.Order.ARRIVAL, this::closeIfOver);
        this.remainder = context.shelf(Shelf.Order.ARRIVAL, due -> {});
        // Its marker falls due before any row of a session can, and takes them all.
        this.members = new Members(context, audience, true, !rule.key().isEmpty(), due -> {});
    }

    @Override
    public void onRow(int input, Row row) {
        if (Admission.refuseUnordered(context, input, row)) {
            return;
        }
        Key key = partition(input, row);
        if (members.isEmpty(key)) {
            long start = row.time();
            Shelf.Cursor cut = remainder.all(key);
            if (cut.next()) {
                start = cut.row().time();
                cut.release();
            }
            open.hold(key, markerAt(start), row.time(), 0);
        }
        members.add(key, input, row, Times.END);
    }

    private void closeIfOver(Shelf.Due due) {
        Key key = requireNonNull(due.key());
        long gapEnd = Times.plus(members.lastTime(key), rule.gapNanos());
        long longestUncut = rule.byArrival() ? rule.maxNanos() - 1 : rule.maxNanos();
        long cut = cuts.endAfter(Times.plus(members.firstTime(key), longestUncut));
        // A row exactly the gap away is still in the session, and one exactly at the cut is not.
        long lastInstant = Math.min(gapEnd, cut - 1);
        if (lastInstant > due.due()) {
            due.postpone(lastInstant);
            return;
        }
        members.close(key, due.row().time(), Math.min(gapEnd, cut), lastInstant);
        if (cut <= gapEnd) {
            remainder.hold(key, markerAt(cut), gapEnd, 0);
        }
    }

    private Row markerAt(long time) {
        marker.restart(0, time, false);
        return marker.finish();
    }

    @Override
    public Key partition(int input, Row row) {
        // A planner gives these rules only keys that cannot fail.
        return requireNonNull(keys.read(row));
    }
}
