package dev.braid.internal.operators.support;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives an operator its rows by time, then input, then stamp, with its own due rows in between at their times. Late
 * rows have no place in that order, and are handed over at once.
 */
public final class InTimeOrder implements Operator {
    private final Shelf[] waiting;
    private final boolean untilEnd;
    private final Operator operator;

    /** Makes the operator after declaring its own shelves, so that rows of a time come before what is due at it. */
    private InTimeOrder(Context context, int inputs, boolean untilEnd, Supplier<Operator> maker) {
        this.untilEnd = untilEnd;
        this.waiting = new Shelf[inputs];
        for (int index = 0; index < inputs; index++) {
            int input = index;
            waiting[input] = context.queue(Shelf.Order.TIME, due -> handOver(input, due.row()));
        }
        this.operator = maker.get();
    }

    public static Operator streaming(Context context, int inputs, Supplier<Operator> maker) {
        return new InTimeOrder(context, inputs, false, maker);
    }

    /** Holds a finite input to its end, so that late rows and rows without a time take their places too. */
    public static Operator whole(Context context, Supplier<Operator> maker) {
        return new InTimeOrder(context, 1, true, maker);
    }

    @Override
    public void onRow(int input, Row row) {
        if (!untilEnd && (row.isLate() || row.time() == Row.NO_TIME)) {
            handOver(input, row);
        } else {
            waiting[input].hold(null, row, row.time(), 0);
        }
    }

    private void handOver(int input, Row row) {
        operator.onRow(input, row);
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return operator.partition(input, row);
    }

    @Override
    public long clock(long[] inputTimes) {
        long clock = operator.clock(inputTimes);
        return untilEnd && clock != Times.END ? Times.START : clock;
    }

    @Override
    public long outputTime(long clock) {
        return operator.outputTime(clock);
    }

    @Override
    public void onInputEnd() {
        operator.onInputEnd();
    }

    @Override
    public void beforeClockMoves(long clock) {
        operator.beforeClockMoves(clock);
    }
}
