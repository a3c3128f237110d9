package dev.braid.internal.diagnosis;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.written.WrittenJoin;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Candidate;
import dev.braid.internal.diagnosis.result.Flaw;
import dev.braid.internal.diagnosis.result.KeyTreatment;
import dev.braid.internal.diagnosis.result.Miss;
import dev.braid.internal.diagnosis.result.Sighting;
import dev.braid.internal.diagnosis.search.Finding;
import dev.braid.internal.diagnosis.search.Link;
import dev.braid.internal.diagnosis.search.PartnerSearch;
import dev.braid.internal.diagnosis.search.Trial;
import dev.braid.row.Row;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Turns findings, which point at kept rows, into misses that stand alone. */
final class Misses {
    private static final int TIMELINE_LENGTH = 8;

    private final Recording recording;

    Misses(Recording recording) {
        this.recording = recording;
    }

    Miss of(Finding finding, boolean withTimeline) {
        Trial nearest = finding.nearest();
        return new Miss(
                sighting(finding.link(), finding.side(), finding.number()),
                finding.cause(),
                recording.alias(finding.link().input(1 - finding.side())),
                nearest == null ? null : candidate(finding, nearest),
                withTimeline && nearest != null ? timeline(finding, nearest) : List.of());
    }

    /** How far outside the bounds the candidate is, as the row that missed sees it. */
    long missedBy(Finding finding, Trial trial) {
        long excess = trial.excess();
        if (excess == Times.END) {
            return 0;
        }
        // A plan holds a strict bound as an inclusive one that is a nanosecond further in.
        for (WrittenJoin.Bound bound :
                recording.written().joins().get(finding.link().join()).bounds()) {
            long end = excess < 0 ? bound.gap().leastNanos() - 1 : bound.gap().mostNanos() + 1;
            if (Math.abs(excess) % 1000 == 1 && end % 1000 == 0) {
                excess -= Long.signum(excess);
                break;
            }
        }
        return finding.side() == Join.LEFT ? excess : -excess;
    }

    private List<Candidate> timeline(Finding finding, Trial nearest) {
        List<Trial> others =
                new PartnerSearch(finding.link(), finding.side(), finding.number()).nearest(TIMELINE_LENGTH);
        others.removeIf(trial -> trial.number() == nearest.number());
        others.sort(Comparator.comparingLong(trial -> Math.abs(offset(finding, trial))));
        return Stream.concat(Stream.of(nearest), others.stream())
                .limit(TIMELINE_LENGTH)
                .sorted(Comparator.<Trial>comparingLong(trial -> offset(finding, trial))
                        .thenComparingInt(Trial::number))
                .map(trial -> candidate(finding, trial))
                .toList();
    }

    private static long offset(Finding finding, Trial trial) {
        return requireNonNullElse(finding.link().offset(finding.side(), finding.number(), trial.number()), 0L);
    }

    private Candidate candidate(Finding finding, Trial trial) {
        Link link = finding.link();
        Set<KeyTreatment> spelling = EnumSet.noneOf(KeyTreatment.class);
        if (trial.has(Flaw.KEY_SPELLING)) {
            link.spelling(finding.side(), finding.number(), trial.number())
                    .values()
                    .forEach(spelling::addAll);
        }
        return new Candidate(
                sighting(link, 1 - finding.side(), trial.number()),
                link.offset(finding.side(), finding.number(), trial.number()),
                trial.flaws(),
                missedBy(finding, trial),
                spelling,
                trial.has(Flaw.CONDITION)
                        ? link.failures(finding.side(), finding.number(), trial.number())
                        : List.of());
    }

    private Sighting sighting(Link link, int side, int number) {
        Row row = link.row(side, number);
        return new Sighting(
                recording.alias(link.input(side)),
                recording.workbench().position(row),
                row.time() == Row.NO_TIME ? null : Times.instant(row.time()),
                link.keyValues(side, number));
    }
}
