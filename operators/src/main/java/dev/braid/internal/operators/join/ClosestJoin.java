package dev.braid.internal.operators.join;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The as-of and nearest joins. Every left row waits equally long, until all its candidates must have come, so the rows
 * leave in left time order.
 */
final class ClosestJoin implements Operator {
    private final Context context;
    private final PairMatcher matcher;
    private final Pairing.Closest.Direction direction;
    private final Gap gap;
    private final @Nullable Evaluator anchor;
    private final long leftWait;
    private final long rightWait;
    private final boolean newestWins;
    private final Shelf lefts;
    private final Shelf rights;

    /** The marks that the left row being resolved has earned so far. */
    private int leftMarks;

    ClosestJoin(Join join, Pairing.Closest closest, JoinShape shape, Context context) {
        this.context = context;
        this.matcher = new PairMatcher(join, JoinedRows.ofStreams(shape, null), context);
        this.direction = closest.direction();
        this.gap = closest.gap();
        this.anchor = closest.anchor() == null ? null : Evaluators.compile(closest.anchor());
        this.leftWait = closest.leftWait();
        this.rightWait = closest.rightWait();
        this.newestWins = closest.newestAlwaysWins(join);
        this.lefts = context.queue(Shelf.Order.TIME, due -> resolve(due.row()));
        this.rights = context.queue(Shelf.Order.TIME, matcher.settling(Join.RIGHT));
    }

    @Override
    public void onRow(int input, Row row) {
        if (Admission.refuseLate(context, input, row)) {
            return;
        }
        if (input == Join.LEFT) {
            lefts.hold(null, row, Times.plus(row.time(), leftWait), Marks.NONE);
            return;
        }
        Key key = matcher.timedKey(input, row);
        if (key == null) {
            matcher.settle(input, row, matcher.keyless(input, row));
            return;
        }
        if (newestWins) {
            releaseSuperseded(key);
        }
        rights.hold(key, row, Times.plus(row.time(), rightWait), Marks.NONE);
    }

    /** Of the rows that every left row still to be resolved can see, only the newest can ever be chosen. */
    private void releaseSuperseded(Key key) {
        long seenByAll = gap.to(Times.minus(context.now(), leftWait));
        Shelf.Cursor older = rights.descending(key, Times.START, seenByAll);
        if (older.next()) {
            while (older.next()) {
                matcher.settle(Join.RIGHT, older.row(), older.marks());
                older.release();
            }
        }
    }

    private void resolve(Row left) {
        Key key = matcher.timedKey(Join.LEFT, left);
        long time = key == null ? Row.NO_TIME : anchorTime(left);
        if (key == null || time == Row.NO_TIME) {
            matcher.settle(Join.LEFT, left, matcher.keyless(Join.LEFT, left));
            return;
        }
        leftMarks = Marks.NONE;
        Shelf.Held chosen = switch (direction) {
            case BACK -> firstSuitable(left, rights.descending(key, gap.from(time), gap.to(time)));
            case FORWARD -> firstSuitable(left, rights.ascending(key, gap.from(time), gap.to(time)));
            case EITHER -> nearest(left, key, time);
        };
        if (chosen != null) {
            matcher.emitPair(Join.LEFT, left, chosen.row());
        }
        matcher.settle(Join.LEFT, left, leftMarks);
    }

    private long anchorTime(Row left) {
        if (anchor == null) {
            return left.time();
        }
        return anchor.evaluate(left) instanceof Instant instant ? Times.of(instant) : Row.NO_TIME;
    }

    /** Tries the rows on both sides closest first, so that none further off than the partner is ever tested. */
    private Shelf.@Nullable Held nearest(Row left, Key key, long time) {
        Shelf.Cursor before = rights.descending(key, gap.from(time), Math.min(time, gap.to(time)));
        Shelf.Cursor after = rights.ascending(key, Math.max(time + 1, gap.from(time)), gap.to(time));
        long behind = distanceToNext(before, time);
        long ahead = distanceToNext(after, time);
        while (behind != Times.END || ahead != Times.END) {
            // A later row wins only if it is strictly closer.
            if (behind <= ahead) {
                if (suits(left, before)) {
                    return before;
                }
                behind = distanceToNext(before, time);
            } else {
                if (suits(left, after)) {
                    return after;
                }
                ahead = distanceToNext(after, time);
            }
        }
        return null;
    }

    /** Moves the cursor on. The distance is {@link Times#END} if it has no more rows. */
    private static long distanceToNext(Shelf.Cursor cursor, long time) {
        return cursor.next() ? Math.abs(cursor.row().time() - time) : Times.END;
    }

    private Shelf.@Nullable Held firstSuitable(Row left, Shelf.Cursor candidates) {
        while (candidates.next()) {
            if (suits(left, candidates)) {
                return candidates;
            }
        }
        return null;
    }

    private boolean suits(Row left, Shelf.Held candidate) {
        int earned = matcher.test(Join.LEFT, left, candidate.row());
        Marks.add(candidate, earned);
        leftMarks |= earned;
        return earned == Marks.MATCHED;
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return matcher.key(input, row);
    }

    @Override
    public long outputTime(long clock) {
        return Times.minus(clock, leftWait);
    }
}
