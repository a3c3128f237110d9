package dev.braid.internal.diagnosis.result;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A record that came near to being a partner.
 *
 * @param offsetNanos its time minus that of the record that missed; null if time plays no part
 * @param flaws empty if it would have done, and went to another record or was lost to another join
 * @param missedByNanos how far outside the time bounds it is: negative if it is too early. At a strict bound, 0
 * @param spelling how its key differs
 */
public record Candidate(
        Sighting record,
        @Nullable Long offsetNanos,
        Set<Flaw> flaws,
        long missedByNanos,
        Set<KeyTreatment> spelling,
        List<Failure> failures) {

    /**
     * A condition that does not hold of the two.
     *
     * @param values if it is a comparison, the same with the values that it compared; else empty
     */
    public record Failure(String condition, String values) {}
}
