package dev.braid.internal.runtime.model;

import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.runtime.harness.Fact;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a step should give: its rows, and for each input how many records have each outcome. */
public record Answer(List<Fact> rows, List<Map<Outcome, Long>> counts) {
    Answer(int inputs) {
        this(
                new ArrayList<>(),
                Stream.<Map<Outcome, Long>>generate(() -> new EnumMap<>(Outcome.class))
                        .limit(inputs)
                        .toList());
    }

    void count(int input, Outcome outcome) {
        counts.get(input).merge(outcome, 1L, Long::sum);
    }

    /** The facts that have a place in time order, in that order. The rest are counted. */
    List<Fact> inTimeOrder(int input, List<Fact> facts) {
        List<Fact> ordered = new ArrayList<>();
        for (Fact fact : facts) {
            if (fact.late() || !fact.hasTime()) {
                count(input, fact.late() ? Outcome.LATE : Outcome.FAILED);
            } else {
                ordered.add(fact);
            }
        }
        ordered.sort(Meaning.BY_TIME);
        return ordered;
    }

    /** As {@link #inTimeOrder}, less the facts that fall between windows. */
    List<Fact> inWindows(int input, List<Fact> facts, Windowing windowing) {
        List<Fact> placed = new ArrayList<>();
        for (Fact fact : inTimeOrder(input, facts)) {
            if (Meaning.windowsOf(fact, windowing).isEmpty()) {
                count(input, Outcome.FILTERED);
            } else {
                placed.add(fact);
            }
        }
        return placed;
    }
}
