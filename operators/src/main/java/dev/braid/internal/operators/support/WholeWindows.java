package dev.braid.internal.operators.support;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.core.time.WindowGrid;
import dev.braid.internal.operators.api.Operator;
import dev.braid.row.Row;
import org.jspecify.annotations.Nullable;

/**
 * Moves on the clock of a step whose first input comes a whole window at a time. Such rows keep their own times, so that
 * input's time stays at the start of its earliest open window. Where windows overlap, that is before the end of some that
 * it has already given, and the step would wait for them needlessly.
 */
public final class WholeWindows implements Operator {
    private final Operator operator;
    private final WindowGrid grid;

    public WholeWindows(Operator operator, Window window) {
        this.operator = operator;
        this.grid = new WindowGrid(window);
    }

    @Override
    public long clock(long[] inputTimes) {
        long[] times = inputTimes.clone();
        if (times[0] != Times.START && times[0] != Times.END) {
            times[0] = Math.max(times[0], grid.lastEndStartingBefore(times[0]));
        }
        return operator.clock(times);
    }

    @Override
    public void onRow(int input, Row row) {
        operator.onRow(input, row);
    }

    @Override
    public void onRetraction(int input, Row row) {
        operator.onRetraction(input, row);
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return operator.partition(input, row);
    }

    @Override
    public long outputTime(long clock) {
        return operator.outputTime(clock);
    }

    @Override
    public void beforeClockMoves(long clock) {
        operator.beforeClockMoves(clock);
    }

    @Override
    public void onInputEnd() {
        operator.onInputEnd();
    }
}
