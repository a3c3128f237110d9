package dev.braid.internal.sql.schema;

import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.time.TimeFormat;
import java.util.Objects;

/**
 * What is known of a value that is, or once was, an event time. Operators see only a row's own time, so a bound on the
 * value is turned into a bound on that.
 *
 * @param gap the value minus the row's time always lies in this
 * @param nullable whether a row can lack the value, as after an outer join
 */
public record TimeField(TimeFormat format, Gap gap, boolean nullable) {
    /** Whether the value lies at one fixed distance from the row's time. */
    public boolean isFixed() {
        return gap.leastNanos() == gap.mostNanos();
    }

    /** Whether the row's time tells all that there is to know of the value. */
    public boolean isExact() {
        return isFixed() && !nullable;
    }

    public TimeField shifted(Gap shift) {
        return new TimeField(format, Gaps.sum(gap, shift), nullable);
    }

    boolean isSpelledLike(TimeField other) {
        return format.unit() == other.format.unit()
                && Objects.equals(format.pattern(), other.format.pattern())
                && format.zone().equals(other.format.zone());
    }
}
