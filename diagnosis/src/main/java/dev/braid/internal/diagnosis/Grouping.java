package dev.braid.internal.diagnosis;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.written.WrittenJoin;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Cause;
import dev.braid.internal.diagnosis.result.Flaw;
import dev.braid.internal.diagnosis.result.KeyTreatment;
import dev.braid.internal.diagnosis.result.Miss;
import dev.braid.internal.diagnosis.result.MissGroup;
import dev.braid.internal.diagnosis.search.Finding;
import dev.braid.internal.diagnosis.search.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sorts one input's misses by the way in which they missed. */
final class Grouping {
    private record Way(Cause cause, int join, int partnerInput, List<Integer> conditions) {}

    private static final class Count {
        final List<Miss> examples = new ArrayList<>();
        final Set<KeyTreatment> spelling = EnumSet.noneOf(KeyTreatment.class);
        List<@Nullable Object> partnerKey = List.of();
        long misses;
        long leastNanos = Times.END;
        long mostNanos = -1;
        long later;
    }

    private final Recording recording;
    private final Misses misses;
    private final int examples;
    private final Map<Way, Count> counts = new LinkedHashMap<>();

    Grouping(Recording recording, int examples) {
        this.recording = recording;
        this.misses = new Misses(recording);
        this.examples = examples;
    }

    void add(Finding finding) {
        Trial nearest = finding.nearest();
        List<Integer> conditions =
                nearest != null && finding.cause() == Cause.CONDITION ? nearest.failedConditions() : List.of();
        Way way = new Way(finding.cause(), finding.link().join(), finding.link().input(1 - finding.side()), conditions);
        Count count = counts.computeIfAbsent(way, unused -> new Count());
        if (count.misses == 0 && recording.journal().rows(way.partnerInput()).size() > 0) {
            count.partnerKey = finding.link().keyValues(1 - finding.side(), 0);
        }
        if (count.misses++ < examples) {
            count.examples.add(misses.of(finding, true));
        }
        finding.spelling().values().forEach(count.spelling::addAll);
        if (nearest != null && (finding.cause() == Cause.TIME_BOUND || finding.cause() == Cause.WINDOW_EDGE)) {
            addDistance(finding, nearest, count);
        }
    }

    /** The largest first. */
    List<MissGroup> groups() {
        List<MissGroup> groups = new ArrayList<>();
        counts.forEach((way, count) -> {
            List<WrittenJoin.Condition> written =
                    recording.written().joins().get(way.join()).conditions();
            groups.add(new MissGroup(
                    way.cause(),
                    recording.alias(way.partnerInput()),
                    count.partnerKey,
                    count.misses,
                    way.conditions().stream()
                            .map(place -> written.get(place).stretch().after(List.of()))
                            .toList(),
                    count.spelling,
                    count.mostNanos < 0
                            ? null
                            : new MissGroup.Distances(count.leastNanos, count.mostNanos, count.later),
                    count.examples));
        });
        groups.sort(Comparator.comparingLong(MissGroup::count).reversed().thenComparing(MissGroup::cause));
        return groups;
    }

    private void addDistance(Finding finding, Trial nearest, Count count) {
        long offset = requireNonNullElse(finding.link().offset(finding.side(), finding.number(), nearest.number()), 0L);
        long distance = nearest.has(Flaw.TIME_BOUND) ? misses.missedBy(finding, nearest) : offset;
        count.leastNanos = Math.min(count.leastNanos, Math.abs(distance));
        count.mostNanos = Math.max(count.mostNanos, Math.abs(distance));
        count.later += (distance != 0 ? distance : offset) > 0 ? 1 : 0;
    }
}
