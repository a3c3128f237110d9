package dev.braid.internal.diagnosis.fix;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.written.Edit;
import dev.braid.internal.core.written.WrittenJoin;
import dev.braid.internal.diagnosis.recording.KeptRows;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Cause;
import dev.braid.internal.diagnosis.result.Change;
import dev.braid.internal.diagnosis.result.Flaw;
import dev.braid.internal.diagnosis.search.Finding;
import dev.braid.internal.diagnosis.search.Link;
import dev.braid.internal.diagnosis.search.PartnerSearch;
import dev.braid.internal.diagnosis.search.Trial;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Gives a window join a {@code WITHIN}. It then pairs by time alone, and the window still groups its rows. */
final class IntervalInstead implements Proposer {
    /** How many records that matched are looked at, to tell how far apart partners usually are. */
    private static final int SAMPLE = 10_000;

    private final Recording recording;
    private final LongStream.Builder overAnEdge = LongStream.builder();
    private final LongStream.Builder furtherOff = LongStream.builder();
    private final BitSet inputs = new BitSet();
    private @Nullable Link link;

    IntervalInstead(Recording recording) {
        this.recording = recording;
    }

    @Override
    public void learn(Finding finding, Trial nearest) {
        Long offset = nearest.flaws().equals(Set.of(Flaw.WINDOW))
                ? finding.link().offset(finding.side(), finding.number(), nearest.number())
                : null;
        if (offset != null) {
            (finding.cause() == Cause.WINDOW_EDGE ? overAnEdge : furtherOff).add(Math.max(1, Math.abs(offset)));
            inputs.set(finding.link().input(finding.side()));
            link = finding.link();
        }
    }

    @Override
    public List<Proposal> propose() {
        Gap gap = gapInWindow();
        if (link == null || gap == null) {
            return List.of();
        }
        long[] edges = overAnEdge.build().toArray();
        long records = inputs.stream()
                .mapToLong(input -> recording.journal().rows(input).size())
                .sum();
        long wanted = edges.length > 0
                ? Reach.usual(edges)
                : Reach.worthwhile(furtherOff.build().toArray(), 0, records);
        if (wanted == 0) {
            return List.of();
        }
        long bounded = Math.max(Times.negate(gap.leastNanos()), gap.mostNanos());
        long within = Reach.rounded(bounded != Times.END ? bounded : Math.max(wanted, furthestPartner(link)));
        WrittenJoin written = recording.written().joins().get(0);
        String sql = "WITHIN " + Durations.format(within);
        List<Edit> edits = new ArrayList<>(List.of(written.clause().followedBy(" " + sql)));
        if (written.cross() != null) {
            edits.add(written.cross().becomes("JOIN "));
        }
        Join join = recording.joins().get(0);
        Pairing interval = new Pairing.Interval(gap.intersect(Gap.within(within)));
        Join changed = new Join(join.type(), interval, join.leftKey(), join.rightKey(), join.condition());
        return List.of(new Proposal(new Change.IntervalJoin(within), sql, edits, changed));
    }

    /** Null unless it is a window join that would be given the same rows if it had a {@code WITHIN}. */
    private @Nullable Gap gapInWindow() {
        Operation operation = recording.step().operation();
        if (operation instanceof Join join && join.pairing() instanceof Pairing.SameWindow same) {
            boolean followsWindowJoin = same.windowing().slot() != Windowing.BY_TIME;
            return followsWindowJoin && join.type().keeps(Join.RIGHT) ? null : same.gap();
        }
        // The FILTER of these windows would move from before the join to after it.
        boolean filtered = recording.step().inputs().stream()
                .anyMatch(input ->
                        recording.script().plan().steps().get(input.step()).operation() instanceof Operation.Filter);
        return operation instanceof JoinsInWindows chain && chain.joins().size() == 1 && !filtered
                ? JoinsInWindows.gapOf(chain.joins().get(0))
                : null;
    }

    /** So that the records which match now still do. */
    private long furthestPartner(Link joined) {
        long furthest = 0;
        for (int side = 0; side < 2; side++) {
            KeptRows rows = recording.journal().rows(joined.input(side));
            for (int number = 0; number < rows.size(); number += 1 + rows.size() / SAMPLE) {
                boolean tookPart =
                        !rows.row(number).isLate() && rows.row(number).time() != Row.NO_TIME;
                Trial partner = tookPart ? new PartnerSearch(joined, side, number).partner() : null;
                if (partner != null) {
                    furthest = Math.max(
                            furthest, Math.abs(requireNonNullElse(joined.offset(side, number, partner.number()), 0L)));
                }
            }
        }
        return furthest;
    }
}
