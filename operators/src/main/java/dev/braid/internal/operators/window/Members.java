package dev.braid.internal.operators.window;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a window would have if it closed now. Every rule keeps to that, so closing a window is giving out all
 * that is held under its key.
 */
final class Members {

    /** Later steps add one to a last instant, which must not make it the end of time. */
    private static final long LATEST_INSTANT = Times.END - 2;

    private final Audience audience;
    private final boolean timed;
    private final Shelf held;
    private final @Nullable Counter windows;
    private final RowBuilder added = new RowBuilder();

    /** The handler is given each row that is still held when it falls due. */
    Members(Context context, Audience audience, boolean timed, boolean keyed, Shelf.DueHandler handler) {
        this.audience = audience;
        this.timed = timed;
        this.held = context.shelf(Shelf.Order.ARRIVAL, handler);
        this.windows = keyed ? null : new Counter(context);
    }

    void add(Key key, int input, Row row, long due) {
        held.hold(key, row, due, Audience.marksFor(input));
    }

    boolean isEmpty(Key key) {
        return !held.all(key).next();
    }

    long firstTime(Key key) {
        return onFirst(held.all(key)).row().time();
    }

    long lastTime(Key key) {
        return onFirst(held.descending(key, Times.START, Times.END)).row().time();
    }

    void dropFirst(Key key) {
        Shelf.Cursor first = onFirst(held.all(key));
        audience.onLeaving(first, Outcome.FILTERED);
        first.release();
    }

    /** Gives out the key's rows as one window, and lets go of them. */
    void close(Key key, long start, long end, long lastInstant) {
        emit(key, start, end, lastInstant);
        for (Shelf.Cursor member = held.all(key); member.next(); ) {
            audience.onLeaving(member, Outcome.FILTERED);
            member.release();
        }
    }

    /** Gives out the key's rows as one window, and keeps them for the next. */
    void emit(Key key, long start, long end, long lastInstant) {
        long time = timed ? Math.min(lastInstant, LATEST_INSTANT) : Row.NO_TIME;
        long number = windows == null ? 0 : windows.increment();
        Row window = describe(windows == null ? identityOfFirst(key) : number, start, end);
        audience.onWindow(new Audience.Closed(time, number, window), () -> held.all(key));
    }

    private Row describe(Object tag, long start, long end) {
        added.restart(Operation.RecordWindows.ADDED_CELLS, Row.NO_TIME, false);
        added.addValue(tag);
        added.addValue(timed ? EpochUnit.MILLISECONDS.count(start) : null);
        added.addValue(timed ? EpochUnit.MILLISECONDS.count(end) : null);
        return added.finish();
    }

    /** Keys can share no counter. But those of their windows that end together share no rows, so the first row's stamp names one. */
    private byte[] identityOfFirst(Key key) {
        added.restartFrom(onFirst(held.all(key)).row(), 0);
        return added.finish().copy().bytes();
    }

    private static Shelf.Cursor onFirst(Shelf.Cursor cursor) {
        if (!cursor.next()) {
            throw new IllegalStateException("an open window has no rows");
        }
        return cursor;
    }
}
