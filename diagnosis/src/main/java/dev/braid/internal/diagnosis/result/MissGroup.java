package dev.braid.internal.diagnosis.result;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The records of one input that missed in one way.
 *
 * @param partnerKey that of the other input's first record, to show what its keys are like; empty if it has none
 * @param conditions those that failed, if that is the cause
 * @param spelling every way in which keys differed, if that is the cause
 * @param distances for a cause that has to do with time
 */
public record MissGroup(
        Cause cause,
        String partnerInput,
        List<@Nullable Object> partnerKey,
        long count,
        List<String> conditions,
        Set<KeyTreatment> spelling,
        @Nullable Distances distances,
        List<Miss> examples) {

    /** By how much they missed a bound, or else how far off their partners were; and how many of those came later. */
    public record Distances(long leastNanos, long mostNanos, long later) {}
}
