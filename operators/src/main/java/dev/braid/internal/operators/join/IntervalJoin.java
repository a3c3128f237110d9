package dev.braid.internal.operators.join;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** Pairs each row at once with every held row in its time range, then holds it until no partner can come. */
final class IntervalJoin implements Operator {
    private final Context context;
    private final PairMatcher matcher;
    private final Gap[] gaps;
    private final Shelf[] held = new Shelf[2];

    IntervalJoin(Join join, Gap gap, JoinShape shape, Context context) {
        this.context = context;
        this.matcher = new PairMatcher(join, JoinedRows.ofStreams(shape, null), context);
        this.gaps = new Gap[] {gap, gap.reversed()};
        held[Join.LEFT] = context.shelf(Shelf.Order.TIME, matcher.settling(Join.LEFT));
        held[Join.RIGHT] = context.shelf(Shelf.Order.TIME, matcher.settling(Join.RIGHT));
    }

    @Override
    public void onRow(int input, Row row) {
        if (Admission.refuseLate(context, input, row)) {
            return;
        }
        Key key = matcher.timedKey(input, row);
        if (key == null) {
            matcher.settle(input, row, matcher.keyless(input, row));
            return;
        }
        long from = gaps[input].from(row.time());
        long to = gaps[input].to(row.time());
        int marks = matcher.matchAll(input, row, held[PairMatcher.other(input)].ascending(key, from, to));
        held[input].hold(key, row, to, marks);
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return matcher.key(input, row);
    }

    @Override
    public long outputTime(long clock) {
        return matcher.heldBack(clock, gaps[Join.LEFT]);
    }
}
