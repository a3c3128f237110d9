package dev.braid.internal.diagnosis.search;

import dev.braid.internal.diagnosis.result.Cause;
import dev.braid.internal.diagnosis.result.Flaw;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The search for one row's partner in one link. It tries a bounded number of candidates, nearest first. */
public final class PartnerSearch {
    /** For each key and spelling. Only a further condition, or a bound on another input's time, makes it try more than one. */
    private static final int MOST_TRIALS = 32;

    private static final int MOST_SPELLINGS = 64;

    private final Link link;
    private final int side;
    private final int number;
    private final int key;

    public PartnerSearch(Link link, int side, int number) {
        this.link = link;
        this.side = side;
        this.number = number;
        this.key = link.key(side, number);
    }

    /** The nearest row that the join matched it with, or could have. */
    public @Nullable Trial partner() {
        return key == KeyNumbers.NONE
                ? null
                : firstInRange(
                        link.walk(side, number, key, false, true),
                        trial -> trial.flaws().isEmpty());
    }

    /** The nearest few of each spelling of the key, late or not. */
    public List<Trial> nearest(int count) {
        List<Trial> trials = new ArrayList<>();
        if (key != KeyNumbers.NONE) {
            addNearest(key, count, trials);
            otherSpellings().forEach(spelling -> addNearest(spelling, count, trials));
        }
        return trials;
    }

    Finding find(boolean withSeveralLinks) {
        if (key == KeyNumbers.NONE) {
            return found(Cause.NO_KEY, null);
        }
        Trial best = bestOfKey();
        if (best != null && best.flaws().isEmpty() && withSeveralLinks) {
            return found(Cause.NO_PARTNER, best);
        }
        Trial late = firstInRange(link.walk(side, number, key, true, true), trial -> trial.hasOnly(Flaw.LATE));
        if (late != null) {
            return found(Cause.PARTNER_LATE, late);
        }
        for (int spelling : otherSpellings()) {
            Trial respelled = firstInRange(
                    link.walk(side, number, spelling, false, true), trial -> trial.hasOnly(Flaw.KEY_SPELLING));
            if (respelled != null) {
                return found(Cause.KEY_SPELLING, respelled);
            }
        }
        if (best == null) {
            best = nearest(1).stream().findFirst().orElse(null);
        }
        return found(best == null ? Cause.NO_PARTNER : causeOf(best), best);
    }

    private Cause causeOf(Trial trial) {
        if (trial.has(Flaw.KEY_SPELLING) || trial.has(Flaw.ABSENT)) {
            return Cause.NO_PARTNER;
        }
        if (trial.has(Flaw.CONDITION)) {
            return Cause.CONDITION;
        }
        if (isOverTheEdge(trial)) {
            return Cause.WINDOW_EDGE;
        }
        if (trial.has(Flaw.TIME_BOUND) || trial.has(Flaw.WINDOW)) {
            return Cause.TIME_BOUND;
        }
        return link.chooses() ? Cause.NOT_CHOSEN : Cause.NO_PARTNER;
    }

    /** Of the rows with the very same key that were in time, the one that came nearest to being a partner. */
    private @Nullable Trial bestOfKey() {
        Trial best = null;
        RowsByKey.Walk walk = link.walk(side, number, key, false, true);
        for (int tried = 0; tried < MOST_TRIALS && walk.next(); tried++) {
            if (best != null
                    && !walk.isInRange()
                    && !best.has(Flaw.ABSENT)
                    && (best.hasOnly(Flaw.CONDITION) || !best.has(Flaw.CONDITION))) {
                break;
            }
            Trial trial = link.trial(side, number, walk.number());
            best = best == null || isNearer(trial, best) ? trial : best;
            // A join that takes every partner has already found that no other will do.
            if (best.flaws().isEmpty() || (best.hasOnly(Flaw.CONDITION) && !link.chooses())) {
                return best;
            }
        }
        if (best != null && best.has(Flaw.TIME_BOUND) && link.hasBoundAndWindows()) {
            Trial overTheEdge = firstInRange(link.walk(side, number, key, false, false), PartnerSearch::isOverTheEdge);
            return overTheEdge != null ? overTheEdge : best;
        }
        return best;
    }

    private static boolean isOverTheEdge(Trial trial) {
        return trial.hasOnly(Flaw.WINDOW) && trial.nextWindow();
    }

    private static boolean isNearer(Trial trial, Trial other) {
        int byRank = Integer.compare(rank(trial), rank(other));
        return byRank != 0 ? byRank < 0 : Math.abs(trial.excess()) < Math.abs(other.excess());
    }

    private static int rank(Trial trial) {
        if (trial.flaws().isEmpty() || trial.hasOnly(Flaw.CONDITION)) {
            return trial.flaws().size();
        }
        return 2 + (trial.has(Flaw.CONDITION) ? 1 : 0) + (trial.has(Flaw.ABSENT) ? 2 : 0);
    }

    private @Nullable Trial firstInRange(RowsByKey.Walk walk, Predicate<Trial> wanted) {
        for (int tried = 0; tried < MOST_TRIALS && walk.next() && walk.isInRange(); tried++) {
            Trial trial = link.trial(side, number, walk.number());
            if (wanted.test(trial)) {
                return trial;
            }
        }
        return null;
    }

    private void addNearest(int spelling, int count, List<Trial> trials) {
        for (boolean late : new boolean[] {false, true}) {
            RowsByKey.Walk walk = link.walk(side, number, spelling, late, true);
            for (int taken = 0; taken < count && walk.next(); taken++) {
                trials.add(link.trial(side, number, walk.number()));
            }
        }
    }

    private List<Integer> otherSpellings() {
        List<Integer> spellings = new ArrayList<>(0);
        for (int other = link.nextSpelling(key);
                other != key && spellings.size() < MOST_SPELLINGS;
                other = link.nextSpelling(other)) {
            spellings.add(other);
        }
        return spellings;
    }

    private Finding found(Cause cause, @Nullable Trial nearest) {
        return new Finding(link, side, number, cause, nearest);
    }
}
