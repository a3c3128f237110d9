package dev.braid.internal.diagnosis.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record that found no partner.
 *
 * @param partnerInput where its partner was looked for
 * @param nearest the candidate that the cause is about
 * @param timeline for an example, the candidates nearest to it, in time order; else empty
 */
public record Miss(
        Sighting record,
        Cause cause,
        String partnerInput,
        @Nullable Candidate nearest,
        List<Candidate> timeline) {}
