package dev.braid.internal.sql.relation;

import java.time.ZoneId;

/**
 * What decides which steps may follow.
 *
 * @param live whether the rows never end, so that nothing may wait for the last
 * @param table whether streams are joined to them as they stand: loaded whole, or if they are live, as they change
 * @param fixedOrder whether they come in one order however the inputs interleave
 * @param zone where windows over them are aligned
 * @param depth how many queries and joins lie behind them, one within another
 * @param breadth how many sources' records lie side by side in one of them
 */
public record Traits(
        boolean live, boolean table, Timing timing, boolean fixedOrder, ZoneId zone, int depth, int breadth) {
    /** Whether rows have a time that steps can go by, and if not, why. A later constant wins when inputs are merged. */
    public enum Timing {
        TIMED,

        /** The time at which each row arrived, as on a live source without {@code TIMESTAMP}. */
        ARRIVAL,

        /** Some rows have an event time and others an arrival time, which cannot be compared. */
        MIXED,
        NO_TIMESTAMP,
        WHOLE_INPUT,
        UNBOUNDED_JOIN;

        Timing with(Timing other) {
            Timing later = compareTo(other) >= 0 ? this : other;
            return later == ARRIVAL && this != other ? MIXED : later;
        }
    }

    public static Traits ofSource(boolean live, boolean timed, ZoneId zone) {
        Timing untimed = live ? Timing.ARRIVAL : Timing.NO_TIMESTAMP;
        return new Traits(live, false, timed ? Timing.TIMED : untimed, true, zone, 0, 1);
    }

    public boolean timed() {
        return timing == Timing.TIMED || timing == Timing.ARRIVAL;
    }

    /** The traits of these rows and the other's in one stream, or in one row if {@code sideBySide}. */
    public Traits with(Traits other, boolean sideBySide) {
        return new Traits(
                live || other.live,
                table && other.table,
                timing.with(other.timing),
                false,
                table && !other.table ? other.zone : zone,
                Math.max(depth, other.depth),
                sideBySide ? breadth + other.breadth : Math.max(breadth, other.breadth));
    }

    public Traits asTable() {
        return new Traits(live, true, timing, fixedOrder, zone, depth, breadth);
    }

    /** Whether they are a table that retracts rows, which only a join can read. */
    public boolean isChangingTable() {
        return table && live;
    }

    public Traits withLive(boolean isLive) {
        return new Traits(isLive, table, timing, fixedOrder, zone, depth, breadth);
    }

    public Traits withTiming(Timing other) {
        return new Traits(live, table, other, fixedOrder, zone, depth, breadth);
    }

    public Traits withFixedOrder(boolean fixed) {
        return new Traits(live, table, timing, fixed, zone, depth, breadth);
    }

    Traits deeper() {
        return new Traits(live, table, timing, fixedOrder, zone, depth + 1, breadth);
    }
}
