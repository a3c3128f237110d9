package dev.braid.internal.core.time;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Finds the windows of a {@link Window}. A window is known by its end, and ends fall where the local clock shows a
 * multiple of the hop; so the day on which clocks change is a window of 23 or 25 hours, and no instant is left out.
 */
public final class WindowGrid {
    private final long size;
    private final long hop;
    private final ZoneRules rules;
    private final boolean clocksChange;
    private final long fixedOffset;

    // Rows come nearly in order, so most ask what the last one did.
    private long cachedFrom = Times.END;
    private long cachedEnd = Times.START;
    private long cachedStartOf = Times.START;
    private long cachedStart = Times.START;

    public WindowGrid(Window window) {
        size = window.sizeNanos();
        hop = window.hopNanos();
        rules = window.zone().getRules();
        clocksChange = !rules.isFixedOffset();
        fixedOffset = nanos(rules.getOffset(Instant.EPOCH));
    }

    /** The first window end after a time. With a hop longer than the size, that window may not hold the time. */
    public long endAfter(long time) {
        if (time < cachedFrom || time >= cachedEnd) {
            cachedFrom = time;
            cachedEnd = clocksChange ? localEndAfter(time) : multipleAfter(time, fixedOffset);
        }
        return cachedEnd;
    }

    /** Whether a time can be in more than one window. */
    public boolean overlaps() {
        return hop < size;
    }

    public long start(long end) {
        if (!clocksChange) {
            return Times.minus(end, size);
        }
        if (end != cachedStartOf) {
            long boundary = end;
            for (long hops = size / hop; hops > 0; hops--) {
                boundary = localEndBefore(boundary);
            }
            cachedStartOf = end;
            cachedStart = Times.minus(boundary, size % hop);
        }
        return cachedStart;
    }

    /** Whether the window that ends at {@code end} has begun by {@code time}, which is before that end. */
    public boolean holds(long end, long time) {
        return end != Times.END && start(end) <= time;
    }

    /** The earliest time in any window that is still open at {@code time}. */
    public long earliestOpen(long time) {
        if (time == Times.START || time == Times.END) {
            return time;
        }
        long end = endAfter(time);
        return end == Times.END ? Times.minus(time, size) : Math.min(time, start(end));
    }

    /** The end of the last window that starts before a time. */
    public long lastEndStartingBefore(long time) {
        long end = endAfter(Times.plus(time, size - 1));
        if (end == Times.END) {
            return Times.START;
        }
        if (!clocksChange) {
            return Times.minus(end, hop);
        }
        while (end != Times.END && start(end) < time) {
            end = endAfter(end);
        }
        while (end != Times.START && end != Times.END && start(end) >= time) {
            end = localEndBefore(end);
        }
        return end == Times.END ? Times.START : end;
    }

    private long multipleAfter(long time, long offset) {
        return Times.plus(time, hop - Math.floorMod(Times.plus(time, offset), hop));
    }

    private long localEndAfter(long time) {
        Instant instant = Times.instant(time);
        long end = multipleAfter(time, nanos(rules.getOffset(instant)));
        ZoneOffsetTransition change = rules.nextTransition(instant);
        while (change != null && end != Times.END && !change.getInstant().isAfter(Times.instant(end))) {
            long changeTime = change.toEpochSecond() * Times.NANOS_PER_SECOND;
            if (skipsAnEnd(change)) {
                return changeTime;
            }
            end = multipleAfter(changeTime - 1, nanos(change.getOffsetAfter()));
            change = rules.nextTransition(change.getInstant());
        }
        return end;
    }

    /** When clocks jump over the time at which a window would end, it ends at the jump. */
    private boolean skipsAnEnd(ZoneOffsetTransition change) {
        long changeTime = change.toEpochSecond() * Times.NANOS_PER_SECOND;
        long untilEnd = multipleAfter(changeTime - 1, nanos(change.getOffsetBefore())) - changeTime;
        return change.isGap() && untilEnd <= change.getDuration().toNanos();
    }

    private long localEndBefore(long end) {
        // Widen the search until it holds an earlier end, then walk up to the last one.
        long from = Times.minus(end, hop + 1);
        while (from != Times.START && localEndAfter(from) >= end) {
            from = Times.minus(from, hop);
        }
        if (from == Times.START) {
            return Times.START;
        }
        long previous = localEndAfter(from);
        for (long next = localEndAfter(previous); next < end; next = localEndAfter(next)) {
            previous = next;
        }
        return previous;
    }

    private static long nanos(ZoneOffset offset) {
        return offset.getTotalSeconds() * Times.NANOS_PER_SECOND;
    }
}
