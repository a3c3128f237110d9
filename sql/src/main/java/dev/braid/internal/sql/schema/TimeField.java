package dev.braid.internal.sql.schema;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.time.TimeFormat;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a value that is, or once was, an event time. Operators see only a row's own time, so a bound on the
 * value is turned into a bound on that.
 *
 * @param gap the value minus the row's time always lies in this
 * @param nullable whether a row can lack the value, as after an outer join
 * @param datetime if rows spell the value in different ways, as after a union, gives it as a datetime; no one format can
 */
public record TimeField(
        TimeFormat format,
        Gap gap,
        boolean nullable,
        @Nullable Expression datetime) {
    public TimeField(TimeFormat format, Gap gap, boolean nullable) {
        this(format, gap, nullable, null);
    }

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

    /** The same field, with a change to the cells or conditions by which it is read. */
    TimeField rewritten(UnaryOperator<Expression> change) {
        return datetime == null ? this : new TimeField(format, gap, nullable, change.apply(datetime));
    }

    boolean isSpelledLike(TimeField other) {
        return datetime == null
                && other.datetime == null
                && format.unit() == other.format.unit()
                && Objects.equals(format.pattern(), other.format.pattern())
                && format.zone().equals(other.format.zone());
    }
}
