package dev.braid.internal.operators.join;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each row at once with every held row in its time range, then holds it until no partner can come. One to one, it
 * is given its rows in time order, each takes only the earliest, and only free rows are held.
 */
final class IntervalJoin implements Operator {
    private final Context context;
    private final PairMatcher matcher;
    private final Gap[] gaps;
    private final boolean oneToOne;
    private final Shelf[] held = new Shelf[2];

    IntervalJoin(Join join, Gap gap, JoinShape shape, Context context) {
        this.context = context;
        this.matcher = new PairMatcher(join, JoinedRows.ofStreams(shape, null), context);
        this.oneToOne = join.pairing() instanceof Pairing.OneToOne;
        this.gaps = new Gap[] {gap, gap.reversed()};
        held[Join.LEFT] = context.queue(Shelf.Order.TIME, matcher.settling(Join.LEFT));
        held[Join.RIGHT] = context.queue(Shelf.Order.TIME, matcher.settling(Join.RIGHT));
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
        Shelf.Cursor candidates = held[PairMatcher.other(input)].ascending(key, from, to);
        int marks = oneToOne ? takeFirst(input, row, candidates) : matcher.matchAll(input, row, candidates);
        if (oneToOne && marks == Marks.MATCHED) {
            context.count(input, Outcome.MATCHED);
        } else {
            held[input].hold(key, row, to, marks);
        }
    }

    private int takeFirst(int input, Row row, Shelf.Cursor candidates) {
        int marks = Marks.NONE;
        while (candidates.next()) {
            int earned = matcher.match(input, row, candidates.row());
            if (earned == Marks.MATCHED) {
                context.count(PairMatcher.other(input), Outcome.MATCHED);
                candidates.release();
                return earned;
            }
            Marks.add(candidates, earned);
            marks |= earned;
        }
        return marks;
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
