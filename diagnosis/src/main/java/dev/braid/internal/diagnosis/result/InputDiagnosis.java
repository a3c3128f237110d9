package dev.braid.internal.diagnosis.result;

import dev.braid.internal.core.tally.Outcome;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of one input's records.
 *
 * @param records all that came, with those that an earlier step set aside as late
 * @param missed those that ended as unmatched or with no key, whether or not they were asked about
 * @param others the rest, by outcome
 * @param groups those of the missed that were asked about, most first; null if the input was not asked about
 */
public record InputDiagnosis(
        String alias,
        long records,
        long matched,
        long missed,
        Map<Outcome, Long> others,
        @Nullable List<MissGroup> groups) {}
