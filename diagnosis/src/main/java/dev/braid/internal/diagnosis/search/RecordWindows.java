package dev.braid.internal.diagnosis.search;

import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.diagnosis.recording.Journal;
import dev.braid.internal.diagnosis.recording.Playback;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.InTimeOrder;
import dev.braid.internal.operators.window.Audience;
import dev.braid.internal.operators.window.RecordWindowOperators;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.row.Row;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Sliding, session, count and state windows, which are learnt by having their operator cut the same rows again. */
final class RecordWindows implements Windows, Audience {

    private final Journal journal;
    private final WindowRule rule;

    // By input and row, the first and last window that it was in. Windows are numbered from 1.
    private final int[][] firsts;
    private final int[][] lasts;

    private long[] starts = new long[64];
    private long[] lastInstants = new long[64];
    private int count;

    private RecordWindows(Journal journal, WindowRule rule) {
        this.journal = journal;
        this.rule = rule;
        this.firsts = new int[journal.inputCount()][];
        this.lasts = new int[journal.inputCount()][];
        Arrays.setAll(firsts, input -> new int[journal.rows(input).size()]);
        Arrays.setAll(lasts, input -> new int[journal.rows(input).size()]);
    }

    static RecordWindows of(Recording recording, JoinsInWindows chain) {
        RecordWindows windows = new RecordWindows(recording.journal(), chain.rule());
        List<WindowRule> rules =
                chain.rules().stream().map(rule -> rule.orElse(chain.rule())).toList();
        Receiver cutter = recording
                .workbench()
                .node(
                        recording.step(),
                        context -> InTimeOrder.streaming(
                                context,
                                rules.size(),
                                () -> RecordWindowOperators.create(rules, true, windows, context)),
                        row -> {});
        new Playback(recording.journal()).into(new Receiver() {
            @Override
            public void accept(int input, Row row) {
                if (!chain.isTable(input)) {
                    cutter.accept(input, row);
                }
            }

            @Override
            public void retract(int input, Row row) {}

            @Override
            public void advance(int input, long time) {
                cutter.advance(input, chain.isTable(input) ? Times.END : time);
            }
        });
        return windows;
    }

    @Override
    public void onWindow(Closed window, Supplier<Shelf.Cursor> members) {
        if (++count == starts.length) {
            starts = Arrays.copyOf(starts, count * 2);
            lastInstants = Arrays.copyOf(lastInstants, count * 2);
        }
        starts[count] = Times.END;
        lastInstants[count] = window.time();
        for (Shelf.Cursor member = members.get(); member.next(); ) {
            int input = Audience.inputOf(member);
            int number = journal.rows(input).numberOf(member.row(), twin -> lasts[input][twin] != count);
            firsts[input][number] = firsts[input][number] == 0 ? count : firsts[input][number];
            lasts[input][number] = count;
            starts[count] = Math.min(starts[count], member.row().time());
        }
    }

    @Override
    public void onLeaving(Shelf.Held member, Outcome ifUnused) {}

    @Override
    public long from(int input, int number) {
        if (rule instanceof WindowRule.Sliding sliding) {
            return Times.minus(time(input, number), reach(sliding));
        }
        long start = firsts[input][number] == 0 ? time(input, number) : starts[firsts[input][number]];
        // A late row so near would have opened the session.
        return rule instanceof WindowRule.Session session ? Times.minus(start, session.gapNanos()) : start;
    }

    @Override
    public long to(int input, int number) {
        if (rule instanceof WindowRule.Sliding sliding) {
            return Times.plus(time(input, number), reach(sliding));
        }
        return lasts[input][number] == 0 ? time(input, number) : lastInstants[lasts[input][number]];
    }

    @Override
    public Closeness between(int leftInput, int left, int rightInput, int right) {
        if (journal.rows(leftInput).endedAs(left, Outcome.LATE)) {
            return wouldBe(rightInput, right, time(leftInput, left));
        }
        if (journal.rows(rightInput).endedAs(right, Outcome.LATE)) {
            return wouldBe(leftInput, left, time(rightInput, right));
        }
        int leftFirst = firsts[leftInput][left];
        int rightFirst = firsts[rightInput][right];
        int apart = Math.max(leftFirst - lasts[rightInput][right], rightFirst - lasts[leftInput][left]);
        boolean oneHasNone = leftFirst == 0 || rightFirst == 0;
        if (apart <= 0 && !oneHasNone) {
            return Closeness.SAME;
        }
        // Each row has a sliding window, so the next may be any time away.
        boolean near = rule instanceof WindowRule.Sliding sliding
                ? Math.abs(Times.minus(time(leftInput, left), time(rightInput, right)) / 2) <= reach(sliding)
                : apart == 1 || oneHasNone;
        return near ? Closeness.NEIGHBOURING : Closeness.APART;
    }

    private Closeness wouldBe(int input, int number, long lateTime) {
        return from(input, number) <= lateTime && lateTime <= to(input, number) ? Closeness.SAME : Closeness.APART;
    }

    private static long reach(WindowRule.Sliding sliding) {
        return Times.plus(sliding.sizeNanos(), sliding.delayNanos());
    }

    private long time(int input, int number) {
        return journal.rows(input).row(number).time();
    }
}
