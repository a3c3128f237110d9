package dev.braid.internal.sql.bind;

import dev.braid.internal.core.time.Times;

/** Whose meaning a query has where scripts and eKuiper's rules differ. */
public sealed interface Dialect {

    default boolean isRule() {
        return this instanceof OfRule;
    }

    /** Whether every stream, even a file, goes by when its records arrive. */
    default boolean byArrival() {
        return this instanceof OfRule rule && !rule.eventTime();
    }

    /** How long a live stream with no {@code WATERMARK} waits for stragglers. */
    default long liveWaitNanos() {
        return Times.NANOS_PER_SECOND;
    }

    record OfScript() implements Dialect {}

    /**
     * A rule, with those of its options that change what its query gives.
     *
     * @param keepsNulls whether columns and aliases that have no value are written as null
     * @param addsMetadata whether each row gets its record's metadata
     * @param sendsErrors whether a record that fails gives a row that says why
     */
    record OfRule(
            String id,
            boolean eventTime,
            long liveWaitNanos,
            boolean keepsNulls,
            boolean addsMetadata,
            boolean sendsErrors)
            implements Dialect {}
}
