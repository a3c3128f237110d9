package dev.braid.internal.diagnosis.search;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.diagnosis.recording.Journal;
import dev.braid.internal.diagnosis.recording.KeptRows;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Candidate;
import dev.braid.internal.diagnosis.result.Flaw;
import dev.braid.internal.diagnosis.result.KeyTreatment;
import dev.braid.row.Row;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Two inputs of a step whose rows look for partners in each other, with each hashed by key and ordered by time. */
public final class Link {
    /** What a link's join asks of two rows besides its written conditions. */
    record Terms(int join, Gap rowGap, @Nullable Windows windows, boolean table, boolean chooses) {}

    private final Terms terms;
    private final Side[] sides;
    private final PairTests tests;
    private final KeyNumbers keyNumbers = new KeyNumbers();
    private final int[][] keys = new int[2][];

    /** What rows are ordered by: their time; or, with a table that changes, their place in the journal. */
    private final long[][] moments = new long[2][];

    /** For a table that changes, the place in the journal at which each row left it. */
    private final long[][] departures = {{}, {}};

    private final @Nullable RowsByKey[] indexes = new RowsByKey[2];

    Link(Recording recording, Side left, Side right, Terms terms) {
        this.terms = terms;
        this.sides = new Side[] {left, right};
        this.tests = new PairTests(recording.written().joins().get(terms.join()), left, right);
        for (int side = 0; side < 2; side++) {
            KeptRows rows = sides[side].rows;
            keys[side] = sides[side].numberKeys(keyNumbers);
            moments[side] = new long[rows.size()];
            if (!terms.table()) {
                Arrays.setAll(
                        moments[side],
                        number -> rows.row(number).time() == Row.NO_TIME
                                ? 0
                                : rows.row(number).time());
            }
        }
        keyNumbers.linkSpellings();
        if (recording.isChangingTable(left.input) || recording.isChangingTable(right.input)) {
            goByJournal(recording);
        }
    }

    /** Its place among the step's written joins. */
    public int join() {
        return terms.join();
    }

    public int input(int side) {
        return sides[side].input;
    }

    public Row row(int side, int number) {
        return sides[side].rows.row(number);
    }

    public List<@Nullable Object> keyValues(int side, int number) {
        return sides[side].keyValues(number);
    }

    /** The candidate's time minus the row's; null if time plays no part. */
    public @Nullable Long offset(int side, int number, int candidate) {
        long time = row(side, number).time();
        long other = row(1 - side, candidate).time();
        return terms.table() || time == Row.NO_TIME || other == Row.NO_TIME ? null : Times.minus(other, time);
    }

    /** How the keys of two rows differ, by the place of each part in the whole key. */
    public Map<Integer, Set<KeyTreatment>> spelling(int side, int number, int candidate) {
        List<@Nullable Object> own = keyValues(side, number);
        List<@Nullable Object> other = keyValues(1 - side, candidate);
        Map<Integer, Set<KeyTreatment>> byPart = new TreeMap<>();
        for (int part = 0; part < own.size(); part++) {
            byPart.put(
                    sides[side].keyParts.get(part),
                    LooseKeys.needed(requireNonNull(own.get(part)), requireNonNull(other.get(part))));
        }
        return byPart;
    }

    public List<Candidate.Failure> failures(int side, int number, int candidate) {
        return pair(side, number, candidate).failures();
    }

    boolean chooses() {
        return terms.chooses();
    }

    boolean hasBoundAndWindows() {
        return terms.windows() != null && !terms.rowGap().equals(Gap.ANY);
    }

    int key(int side, int number) {
        return keys[side][number];
    }

    int nextSpelling(int key) {
        return keyNumbers.nextSpelling(key);
    }

    /** Over the other side's rows of a key, starting with those at the times that a partner could have. */
    RowsByKey.Walk walk(int side, int number, int key, boolean late, boolean inWindow) {
        Gap gap = side == Join.LEFT ? terms.rowGap() : terms.rowGap().reversed();
        long moment = moments[side][number];
        long from = gap.from(moment);
        long to = gap.to(moment);
        Windows windows = terms.windows();
        if (windows != null && inWindow) {
            long windowFrom = Math.max(from, windows.from(input(side), number));
            long windowTo = Math.min(to, windows.to(input(side), number));
            from = windowFrom <= windowTo ? windowFrom : from;
            to = windowFrom <= windowTo ? windowTo : to;
        }
        return index(1 - side).walk(key, late, moment, from, to);
    }

    Trial trial(int side, int number, int candidate) {
        int left = side == Join.LEFT ? number : candidate;
        int right = side == Join.LEFT ? candidate : number;
        PairTests.Pair pair = tests.pair(left, right);
        Windows windows = terms.windows();
        Windows.Closeness closeness = windows == null
                ? Windows.Closeness.SAME
                : windows.between(input(Join.LEFT), left, input(Join.RIGHT), right);
        Set<Flaw> flaws = EnumSet.noneOf(Flaw.class);
        Trial trial = new Trial(
                candidate,
                flaws,
                pair.failedConditions(),
                pair.excesses(),
                closeness == Windows.Closeness.NEIGHBOURING);
        addIf(sides[1 - side].rows.endedAs(candidate, Outcome.LATE), Flaw.LATE, flaws);
        addIf(keys[Join.LEFT][left] != keys[Join.RIGHT][right], Flaw.KEY_SPELLING, flaws);
        addIf(!trial.failedConditions().isEmpty(), Flaw.CONDITION, flaws);
        addIf(trial.excess() != 0, Flaw.TIME_BOUND, flaws);
        addIf(closeness != Windows.Closeness.SAME, Flaw.WINDOW, flaws);
        addIf(wasAbsent(Join.LEFT, left, right) || wasAbsent(Join.RIGHT, right, left), Flaw.ABSENT, flaws);
        return trial;
    }

    private static void addIf(boolean holds, Flaw flaw, Set<Flaw> flaws) {
        if (holds) {
            flaws.add(flaw);
        }
    }

    private PairTests.Pair pair(int side, int number, int candidate) {
        return side == Join.LEFT ? tests.pair(number, candidate) : tests.pair(candidate, number);
    }

    private boolean wasAbsent(int tableSide, int tableRow, int record) {
        long asked = moments[1 - tableSide][record];
        return departures[tableSide].length > 0
                && (asked < moments[tableSide][tableRow] || asked > departures[tableSide][tableRow]);
    }

    private RowsByKey index(int side) {
        RowsByKey index = indexes[side];
        if (index == null) {
            index = new RowsByKey(sides[side].rows, keys[side], keyNumbers.size(), moments[side]);
            indexes[side] = index;
        }
        return index;
    }

    private void goByJournal(Recording recording) {
        Journal journal = recording.journal();
        for (int side = 0; side < 2; side++) {
            if (recording.isChangingTable(input(side))) {
                departures[side] = new long[moments[side].length];
                Arrays.fill(departures[side], Times.END);
            }
            for (int entry = 0; entry < journal.size(); entry++) {
                if (journal.input(entry) == input(side)) {
                    (journal.event(entry) == Journal.Event.RETRACTED ? departures : moments)
                            [side][journal.number(entry)] = entry;
                }
            }
        }
    }
}
