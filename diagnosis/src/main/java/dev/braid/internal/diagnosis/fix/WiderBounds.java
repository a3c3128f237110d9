package dev.braid.internal.diagnosis.fix;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.written.Edit;
import dev.braid.internal.core.written.WrittenJoin;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Cause;
import dev.braid.internal.diagnosis.result.Change;
import dev.braid.internal.diagnosis.result.Flaw;
import dev.braid.internal.diagnosis.search.Finding;
import dev.braid.internal.diagnosis.search.Trial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Widens the time bounds that near misses were outside of. */
final class WiderBounds implements Proposer {
    private final Recording recording;
    private final int index;
    private final WrittenJoin written;
    private final @Nullable Join join;

    /** For each miss in turn, how far it was past each bound: negative if the right record was too early. */
    private final LongStream.Builder excesses = LongStream.builder();

    private final BitSet inputs = new BitSet();

    WiderBounds(Recording recording, int index) {
        this.recording = recording;
        this.index = index;
        this.written = recording.written().joins().get(index);
        this.join = recording.joins().isEmpty() ? null : recording.joins().get(index);
    }

    @Override
    public void learn(Finding finding, Trial nearest) {
        if (finding.cause() != Cause.TIME_BOUND || !nearest.has(Flaw.TIME_BOUND) || nearest.has(Flaw.LATE)) {
            return;
        }
        for (int bound = 0; bound < written.bounds().size(); bound++) {
            long excess = nearest.excesses()[bound];
            if (excess != 0 && (written.bounds().get(bound).amount() == null || !mayWiden(finding, excess))) {
                return;
            }
        }
        Arrays.stream(nearest.excesses()).forEach(excesses);
        inputs.set(finding.link().input(finding.side()));
    }

    /** An as-of join keeps its direction, and is not expected to use every right record. */
    private boolean mayWiden(Finding finding, long excess) {
        if (join != null && join.pairing() instanceof Pairing.Closest closest) {
            Pairing.Closest.Direction against =
                    excess > 0 ? Pairing.Closest.Direction.BACK : Pairing.Closest.Direction.FORWARD;
            return finding.side() == Join.LEFT && closest.anchor() == null && closest.direction() != against;
        }
        return Math.abs(excess) != Times.END;
    }

    /** Where keys recur, a record's nearest may be its neighbour's partner, so to widen one end is often enough. */
    @Override
    public List<Proposal> propose() {
        long[] all = excesses.build().toArray();
        List<LongUnaryOperator> ends =
                List.of(excess -> Math.max(0, excess), excess -> Math.max(0, -excess), Math::abs);
        return ends.stream()
                .flatMap(end ->
                        proposalFor(extraByBound(Arrays.stream(all).map(end).toArray())).stream())
                .collect(Collectors.toMap(
                        Proposal::sql, proposal -> proposal, (first, same) -> first, LinkedHashMap::new))
                .values()
                .stream()
                .toList();
    }

    private List<Proposal> proposalFor(long[] extra) {
        List<WrittenJoin.Bound> bounds = new ArrayList<>(written.bounds());
        List<Edit> edits = new ArrayList<>();
        Set<WrittenJoin.Bound> changed = new LinkedHashSet<>();
        for (int place = 0; place < extra.length; place++) {
            if (extra[place] > 0) {
                WrittenJoin.Bound bound = bounds.get(place);
                long rounded = Reach.rounded(extra[place]);
                edits.add(requireNonNull(bound.amount()).widenedBy(rounded));
                changed.add(bound);
                bounds.set(place, widened(bound, rounded));
            }
        }
        if (edits.isEmpty()) {
            return List.of();
        }
        String sql = changed.stream()
                .map(bound ->
                        (bound.isWithin() ? "WITHIN " : "") + bound.stretch().after(edits))
                .distinct()
                .collect(Collectors.joining(" AND "))
                .replace(" AND WITHIN ", " WITHIN ");
        Gap allowed = bounds.stream().map(WrittenJoin.Bound::gap).reduce(Gap.ANY, Gap::intersect);
        return List.of(new Proposal(new Change.WiderBound(allowed), sql, edits, operation(bounds)));
    }

    private long[] extraByBound(long[] all) {
        int count = written.bounds().size();
        long[] distances = new long[count == 0 ? 0 : all.length / count];
        for (int at = 0; at < all.length; at++) {
            distances[at / count] = Math.max(distances[at / count], all[at]);
        }
        long records = inputs.stream()
                .mapToLong(input -> recording.journal().rows(input).size())
                .sum();
        long reach = Reach.worthwhile(
                Arrays.stream(distances).filter(distance -> distance > 0).toArray(), width(), records);
        long[] extra = new long[count];
        for (int at = 0; at < all.length; at++) {
            if (distances[at / count] <= reach) {
                extra[at % count] = Math.max(extra[at % count], all[at]);
            }
        }
        return extra;
    }

    /** Where the bounds allow one instant, or have one end, a millisecond stands in. */
    private long width() {
        Gap gap = written.bounds().stream().map(WrittenJoin.Bound::gap).reduce(Gap.ANY, Gap::intersect);
        long width = Times.minus(gap.mostNanos(), gap.leastNanos());
        return width <= 0 || width == Times.END ? Times.NANOS_PER_MILLI : width;
    }

    private Operation operation(List<WrittenJoin.Bound> bounds) {
        Gap gap = bounds.stream().map(WrittenJoin.Bound::rowGap).reduce(Gap.ANY, Gap::intersect);
        if (join == null) {
            Reconcile reconcile = (Reconcile) recording.step().operation();
            return new Reconcile(reconcile.sides(), reconcile.comparisons(), reconcile.keepLast(), gap.mostNanos());
        }
        return Rewrites.withJoin(
                recording, index, Rewrites.with(join, withGap(join.pairing(), gap), written.conditions(), bounds));
    }

    private static Pairing withGap(Pairing pairing, Gap gap) {
        if (pairing instanceof Pairing.Interval interval) {
            // A later join of a window's chain has its bounds in its condition alone.
            return interval.gap().equals(Gap.ANY) ? pairing : new Pairing.Interval(gap);
        }
        if (pairing instanceof Pairing.OneToOne) {
            return new Pairing.OneToOne(gap);
        }
        if (pairing instanceof Pairing.Closest closest) {
            return new Pairing.Closest(closest.direction(), gap);
        }
        return pairing instanceof Pairing.SameWindow same ? new Pairing.SameWindow(same.windowing(), gap) : pairing;
    }

    private static WrittenJoin.Bound widened(WrittenJoin.Bound bound, long extra) {
        Gap gap = widened(bound.gap(), extra);
        Term test = bound.test() == null
                ? null
                : new Term(
                        test(requireNonNull(bound.fields()), gap), bound.test().text());
        return new WrittenJoin.Bound(
                bound.stretch(), bound.fields(), gap, widened(bound.rowGap(), extra), test, bound.amount());
    }

    private static Gap widened(Gap gap, long extra) {
        return new Gap(Times.minus(gap.leastNanos(), extra), Times.plus(gap.mostNanos(), extra));
    }

    private static Expression test(WrittenJoin.Fields fields, Gap gap) {
        Expression offset = new Expression.Call(
                "-", fields.right().expression(), fields.left().expression());
        List<Expression> tests = new ArrayList<>();
        if (gap.leastNanos() != Times.START) {
            tests.add(new Expression.Call(">=", offset, new Expression.Literal(Duration.ofNanos(gap.leastNanos()))));
        }
        if (gap.mostNanos() != Times.END) {
            tests.add(new Expression.Call("<=", offset, new Expression.Literal(Duration.ofNanos(gap.mostNanos()))));
        }
        return tests.isEmpty() ? new Expression.Literal(true) : Rewrites.all(tests);
    }
}
