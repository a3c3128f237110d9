package dev.braid.internal.core.written;

import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.Values;
import org.jspecify.annotations.Nullable;

/**
 * The place in a script that sets how far a time bound reaches.
 *
 * @param stretch what is rewritten to change it
 * @param prefix what then stands before the amount
 * @param added whether the amount is added to the prefix, as in {@code a.ts - 5s}
 * @param direction 1 if a greater amount lets more pairs through, and -1 if a lesser one does
 * @param unit that of a bare number; null where the amount is written as a duration
 */
public record Amount(
        Stretch stretch,
        String prefix,
        boolean added,
        long nanos,
        int direction,
        @Nullable EpochUnit unit) {
    /** A duration that stands alone, as after {@code WITHIN}. */
    public static Amount ofDuration(Stretch stretch, long nanos) {
        return new Amount(stretch, "", false, nanos, 1, null);
    }

    /** The edit that makes the bound reach so much further. */
    public Edit widenedBy(long extraNanos) {
        long changed = Times.plus(nanos, direction * extraNanos);
        if (!added) {
            return stretch.becomes(prefix + spell(changed));
        }
        return stretch.becomes(
                changed == 0 ? prefix : prefix + (changed < 0 ? " - " : " + ") + spell(Math.abs(changed)));
    }

    private String spell(long amount) {
        return unit == null ? Durations.format(amount) : Values.text(unit.count(amount));
    }
}
