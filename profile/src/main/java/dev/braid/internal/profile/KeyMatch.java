package dev.braid.internal.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How two inputs would meet on a column of each, over the records that their profiles have. */
public record KeyMatch(Side left, Side right) {
    private static final int MOST_SUGGESTED = 5;

    /** A pair that scores less than this share of the best one's score is not worth a line. */
    private static final double LEAST_SHARE_OF_BEST = 0.1;

    /**
     * One input's part.
     *
     * @param matched how many of its records have a key that the other input has
     * @param looselyMatched how many would if case, spaces and leading zeros were ignored
     */
    public record Side(Column column, int records, int matched, int looselyMatched) {
        private static Side of(Profile input, Column own, Column other) {
            return new Side(
                    own,
                    input.records(),
                    own.keys.recordsFoundIn(other.keys),
                    own.looseKeys.recordsFoundIn(other.looseKeys));
        }

        private double rate() {
            return records == 0 ? 0 : (double) looselyMatched / records;
        }

        private double uniqueness() {
            return (double) column.distinct() / Math.max(1, column.filled());
        }
    }

    public static KeyMatch of(Profile left, Column leftColumn, Profile right, Column rightColumn) {
        return new KeyMatch(Side.of(left, leftColumn, rightColumn), Side.of(right, rightColumn, leftColumn));
    }

    /** The pairs of columns that are most likely to be the key, the best first. Each has values in common. */
    public static List<KeyMatch> likely(Profile left, Profile right) {
        List<KeyMatch> matches = new ArrayList<>();
        for (Column one : left.columns()) {
            for (Column other : right.columns()) {
                if (one.suitsAKey()
                        && other.suitsAKey()
                        && (one.looseKeys.touches(other.looseKeys) || other.looseKeys.touches(one.looseKeys))) {
                    matches.add(of(left, one, right, other));
                }
            }
        }
        Map<KeyMatch, Double> scores = new HashMap<>();
        matches.forEach(match -> scores.put(match, match.score()));
        double least = LEAST_SHARE_OF_BEST
                * scores.values().stream().max(Double::compare).orElse(0.0);
        return matches.stream()
                .filter(match -> scores.getOrDefault(match, 0.0) >= least)
                .sorted(Comparator.comparingDouble(match -> -scores.getOrDefault(match, 0.0)))
                .limit(MOST_SUGGESTED)
                .toList();
    }

    /** Whether more records would match if case, spaces and leading zeros were ignored. */
    public boolean gainsByLoosening() {
        return left.looselyMatched() > left.matched() || right.looselyMatched() > right.matched();
    }

    /** Both rates count, since small numbers such as quantities are all found among any run of ids. */
    private double score() {
        boolean isTime = left.column().timing().isPresent();
        return Math.sqrt(left.rate() * right.rate())
                * (0.3 + 0.7 * Math.max(left.uniqueness(), right.uniqueness()))
                * KeyNames.affinity(left.column().name(), right.column().name())
                * (isTime ? 0.3 : 1);
    }
}
