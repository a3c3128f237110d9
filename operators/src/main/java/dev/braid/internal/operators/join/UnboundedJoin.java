package dev.braid.internal.operators.join;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** Pairs each row at once with every earlier row of its key, late or not, and holds everything to the end. */
final class UnboundedJoin implements Operator {
    private final PairMatcher matcher;
    private final Shelf[] held = new Shelf[2];

    UnboundedJoin(Join join, JoinShape shape, Context context) {
        this.matcher = new PairMatcher(join, JoinedRows.ofStreams(shape, null), context);
        held[Join.LEFT] = context.queue(Shelf.Order.ARRIVAL, matcher.settling(Join.LEFT));
        held[Join.RIGHT] = context.queue(Shelf.Order.ARRIVAL, matcher.settling(Join.RIGHT));
    }

    @Override
    public void onRow(int input, Row row) {
        Key key = matcher.key(input, row);
        int marks = key == null
                ? matcher.keyless(input, row)
                : matcher.matchAll(input, row, held[PairMatcher.other(input)].all(key));
        held[input].hold(key, row, Times.END, marks);
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return matcher.key(input, row);
    }

    @Override
    public long outputTime(long clock) {
        return Times.onlyAtEnd(clock);
    }
}
