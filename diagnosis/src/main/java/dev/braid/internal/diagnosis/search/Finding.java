package dev.braid.internal.diagnosis.search;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.diagnosis.result.Cause;
import dev.braid.internal.diagnosis.result.KeyTreatment;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Why one row has no partner in the other input of a link.
 *
 * @param side the row's side of the link
 * @param nearest the candidate that the cause is about
 * @param spelling if that is the cause, how each part of the key differs, by its place in the whole key
 */
public record Finding(
        Link link,
        int side,
        int number,
        Cause cause,
        @Nullable Trial nearest,
        Map<Integer, Set<KeyTreatment>> spelling) {
    Finding(Link link, int side, int number, Cause cause, @Nullable Trial nearest) {
        this(
                link,
                side,
                number,
                cause,
                nearest,
                cause == Cause.KEY_SPELLING
                        ? link.spelling(side, number, requireNonNull(nearest).number())
                        : Map.of());
    }

    /** Whether this link had a partner for it. */
    boolean isFlawless() {
        return nearest != null && nearest.flaws().isEmpty();
    }
}
