package dev.braid.internal.diagnosis.recording;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Arrays;
import java.util.function.Predicate;

/** Gives a step's rows to another node, in their order, with time moving on as early as it safely can. */
public final class Playback {
    private static final int ENTRIES_PER_TURN = 256;

    private final Journal journal;
    private final Predicate<Row> nowInTime;
    private final RowBuilder copy = new RowBuilder();

    /** The test says which late rows are to be played as if they had been in time. */
    public Playback(Journal journal, Predicate<Row> nowInTime) {
        this.journal = journal;
        this.nowInTime = nowInTime;
    }

    public Playback(Journal journal) {
        this(journal, row -> false);
    }

    /** Plays to the end of every input. */
    public void into(Receiver node) {
        long[][] leastToCome = leastTimesToCome();
        for (int turn = 0; turn < leastToCome.length; turn++) {
            for (int input = 0; input < journal.inputCount(); input++) {
                node.advance(input, leastToCome[turn][input]);
            }
            int end = (int) Math.min(journal.size(), (turn + 1L) * ENTRIES_PER_TURN);
            for (int entry = turn * ENTRIES_PER_TURN; entry < end; entry++) {
                play(entry, node);
            }
        }
    }

    /** A copy that is not late, which is lent until the builder is next used. */
    static Row inTime(Row row, RowBuilder builder) {
        builder.restart(row.width(), row.time(), false);
        builder.stampLike(row);
        builder.addCells(row, row.width());
        return builder.finish();
    }

    private void play(int entry, Receiver node) {
        Row row = journal.row(entry);
        if (journal.event(entry) == Journal.Event.RETRACTED) {
            node.retract(journal.input(entry), row);
        } else if (row.isLate() && nowInTime.test(row)) {
            node.accept(journal.input(entry), inTime(row, copy));
        } else if (journal.event(entry) == Journal.Event.ARRIVED) {
            node.accept(journal.input(entry), row);
        }
    }

    /** By turn and then input. The last turn has no rows. */
    private long[][] leastTimesToCome() {
        long[][] byTurn = new long[(journal.size() + ENTRIES_PER_TURN - 1) / ENTRIES_PER_TURN + 1][];
        long[] least = new long[journal.inputCount()];
        Arrays.fill(least, Times.END);
        byTurn[byTurn.length - 1] = least.clone();
        for (int entry = journal.size() - 1; entry >= 0; entry--) {
            Row row = journal.row(entry);
            int input = journal.input(entry);
            // A late row holds no time back, but its input has not ended.
            least[input] = Math.min(least[input], row.isLate() && !nowInTime.test(row) ? Times.LATEST : row.time());
            if (entry % ENTRIES_PER_TURN == 0) {
                byTurn[entry / ENTRIES_PER_TURN] = least.clone();
            }
        }
        return byTurn;
    }
}
