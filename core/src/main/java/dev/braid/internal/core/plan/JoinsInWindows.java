package dev.braid.internal.core.plan;

import java.util.List;
import java.util.Optional;

/**
 * A chain of joins, worked out afresh for each window that the records of all its streams together open and close. It is
 * one step so that a record, which may be in many windows, has one outcome.
 *
 * <p>Its rows have the cells of the first input; then, for each join, those of its right input and one that is never
 * null; then the cells, and the time, that {@link Operation.RecordWindows} gives.
 *
 * @param rules for each input, the one rule with its terms as they read that input's rows; nothing for a table. A
 *     rule with a key allows no table, since a step touches one key at a time
 * @param joins one for each input after the first, which it joins to all that comes before. Each pairing is an
 *     interval, which has bounds only in the first join, and only if that is of two streams
 */
public record JoinsInWindows(List<Optional<WindowRule>> rules, List<Join> joins) implements Operation {
    public JoinsInWindows {
        rules = List.copyOf(rules);
        joins = List.copyOf(joins);
    }

    @Override
    public boolean isTable(int input) {
        return rules.get(input).isEmpty();
    }

    public static Gap gapOf(Join join) {
        return ((Pairing.Interval) join.pairing()).gap();
    }

    /** The rule as it reads the first stream. */
    public WindowRule rule() {
        return rules.stream().flatMap(Optional::stream).findFirst().orElseThrow();
    }

    @Override
    public String kind() {
        return "window_join";
    }

    @Override
    public boolean isTimeBound() {
        return true;
    }

    @Override
    public <T> T accept(Visitor<T> visitor) {
        return visitor.joinsInWindows(this);
    }
}
