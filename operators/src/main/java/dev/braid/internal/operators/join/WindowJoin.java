package dev.braid.internal.operators.join;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.internal.operators.support.Placement;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * Joins the rows of each window when it closes. The driving side (the right in a right join, else the left) falls due
 * first, and each of its rows looks up its partners; then the other side's rows learn whether any did. That gives the
 * rows in the driving side's order, with the other side's unmatched rows last.
 */
final class WindowJoin implements Operator {
    private final Context context;
    private final JoinedRows rows;
    private final PairMatcher matcher;
    private final int driving;
    private final Gap gap;
    private final Placement[] placements;
    private final Shelf[] held = new Shelf[2];

    WindowJoin(Join join, Pairing.SameWindow pairing, JoinShape shape, Context context) {
        Windowing byTime = new Windowing(pairing.windowing().window(), Windowing.BY_TIME);
        this.context = context;
        this.placements = new Placement[] {new Placement(pairing.windowing()), new Placement(byTime)};
        this.rows = JoinedRows.ofStreams(shape, placements[Join.RIGHT]);
        this.matcher = new PairMatcher(join, rows, context);
        this.driving = join.type() == Join.Type.RIGHT ? Join.RIGHT : Join.LEFT;
        this.gap = driving == Join.LEFT ? pairing.gap() : pairing.gap().reversed();
        int driven = PairMatcher.other(driving);
        held[driving] = declareShelf(driving, due -> leaveWindow(driving, due, drive(due)));
        held[driven] = declareShelf(driven, due -> leaveWindow(driven, due, Marks.NONE));
    }

    private Shelf declareShelf(int input, Shelf.DueHandler handler) {
        return placements[input].postpones()
                ? context.shelf(Shelf.Order.TIME, handler)
                : context.queue(Shelf.Order.TIME, handler);
    }

    @Override
    public void onRow(int input, Row row) {
        if (Admission.refuseUnordered(context, input, row)) {
            return;
        }
        // Nobody searches for a driving row, so its key can wait.
        Key key = input == driving ? null : matcher.key(input, row);
        int marks = input != driving && key == null ? matcher.keyless(input, row) : Marks.NONE;
        placements[input].holdForFirstWindow(context, held[input], input, key, row, marks);
    }

    private int drive(Shelf.Due due) {
        Row row = due.row();
        Key key = matcher.key(driving, row);
        if (key == null) {
            return matcher.keyless(driving, row);
        }
        long end = Placement.endOf(due);
        long from = Math.max(placements[driving].start(end), gap.from(row.time()));
        long to = Math.min(due.due(), gap.to(row.time()));
        rows.inWindow(end);
        int marks = Marks.NONE;
        for (Shelf.Cursor candidate = held[PairMatcher.other(driving)].ascending(key, from, to); candidate.next(); ) {
            // In a chain of hopping joins, the same left row is here once for each of its windows.
            if (candidate.due() == due.due()) {
                int earned = matcher.matchInWindow(driving, row, candidate.row());
                Marks.add(candidate, earned);
                marks |= earned;
            }
        }
        return marks;
    }

    private void leaveWindow(int input, Shelf.Due due, int earned) {
        rows.inWindow(Placement.endOf(due));
        due.mark(matcher.settleInWindow(input, due.row(), due.marks() | earned));
        if (!placements[input].postponeToNextWindow(due)) {
            matcher.count(input, due.row(), due.marks());
        }
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return matcher.key(input, row);
    }

    @Override
    public long outputTime(long clock) {
        return placements[Join.RIGHT].earliestOpen(clock);
    }
}
