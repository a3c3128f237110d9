package dev.braid.internal.diagnosis.search;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.time.WindowGrid;
import dev.braid.internal.diagnosis.recording.Journal;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/** Tumbling and hopping windows. */
final class GridWindows implements Windows {
    private final Journal journal;
    private final Windowing windowing;
    private final WindowGrid grid;

    GridWindows(Journal journal, Windowing windowing) {
        this.journal = journal;
        this.windowing = windowing;
        this.grid = new WindowGrid(windowing.window());
    }

    @Override
    public long from(int input, int number) {
        Row row = journal.rows(input).row(number);
        Long placed = placedEnd(input, row);
        return grid.start(placed != null ? placed : grid.endAfter(row.time()));
    }

    @Override
    public long to(int input, int number) {
        Row row = journal.rows(input).row(number);
        Long placed = placedEnd(input, row);
        return Times.minus(placed != null ? placed : grid.lastEndStartingBefore(row.time() + 1), 1);
    }

    @Override
    public Closeness between(int leftInput, int left, int rightInput, int right) {
        long from = from(leftInput, left);
        long to = to(leftInput, left);
        long time = journal.rows(rightInput).row(right).time();
        if (from <= time && time <= to) {
            return Closeness.SAME;
        }
        long hop = windowing.window().hopNanos();
        return Times.minus(from, hop) <= time && time <= Times.plus(to, hop) ? Closeness.NEIGHBOURING : Closeness.APART;
    }

    /** The one window that an earlier join of the chain put a left row in. */
    private @Nullable Long placedEnd(int input, Row row) {
        return input == Join.LEFT
                        && windowing.slot() != Windowing.BY_TIME
                        && row.value(windowing.slot()) instanceof Long end
                ? end
                : null;
    }
}
