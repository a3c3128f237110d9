package dev.braid.internal.core.plan;

import dev.braid.internal.core.time.Times;

/**
 * The allowed values of the right row's time minus the left row's, both ends included. {@code Times.START} and {@code
 * Times.END} stand for no bound. If {@code least} exceeds {@code most}, nothing matches.
 */
public record Gap(long leastNanos, long mostNanos) {
    public static final Gap ANY = new Gap(Times.START, Times.END);

    public static Gap within(long nanos) {
        return new Gap(-nanos, nanos);
    }

    /** The same bounds as seen from the right row. */
    public Gap reversed() {
        return new Gap(Times.negate(mostNanos), Times.negate(leastNanos));
    }

    public Gap intersect(Gap other) {
        return new Gap(Math.max(leastNanos, other.leastNanos), Math.min(mostNanos, other.mostNanos));
    }

    /** The earliest time that a partner of a row at {@code time} can have. */
    public long from(long time) {
        return Times.plus(time, leastNanos);
    }

    /** The latest time that a partner of a row at {@code time} can have. */
    public long to(long time) {
        return Times.plus(time, mostNanos);
    }
}
