package dev.braid.internal.operators.join;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** Given its rows in time order, lets each take the earliest free row of the other side. Only free rows are held. */
final class OneToOneJoin implements Operator {
    private final Context context;
    private final PairMatcher matcher;
    private final Gap[] gaps;
    private final Shelf[] free = new Shelf[2];

    OneToOneJoin(Join join, Gap gap, JoinShape shape, Context context) {
        this.context = context;
        this.matcher = new PairMatcher(join, JoinedRows.ofStreams(shape, null), context);
        this.gaps = new Gap[] {gap, gap.reversed()};
        free[Join.LEFT] = context.shelf(Shelf.Order.TIME, matcher.settling(Join.LEFT));
        free[Join.RIGHT] = context.shelf(Shelf.Order.TIME, matcher.settling(Join.RIGHT));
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
        int other = PairMatcher.other(input);
        long to = gaps[input].to(row.time());
        int marks = Marks.NONE;
        for (Shelf.Cursor earlier = free[other].ascending(key, gaps[input].from(row.time()), to); earlier.next(); ) {
            int earned = matcher.match(input, row, earlier.row());
            if (earned == Marks.MATCHED) {
                context.count(input, Outcome.MATCHED);
                context.count(other, Outcome.MATCHED);
                earlier.release();
                return;
            }
            Marks.add(earlier, earned);
            marks |= earned;
        }
        free[input].hold(key, row, to, marks);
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
