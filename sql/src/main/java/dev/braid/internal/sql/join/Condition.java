package dev.braid.internal.sql.join;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.sql.bind.TimeBound;
import dev.braid.internal.sql.schema.Gaps;
import dev.braid.internal.sql.schema.TimeField;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Span;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of the conditions that {@code ON} joins with {@code AND}, or one name of {@code USING}.
 *
 * @param formula null for a name of {@code USING}
 * @param sides how the two sides of a comparison are written; empty for anything else
 * @param bound what it says of a right field's time minus a left field's, if that is all it says
 */
record Condition(
        Span span,
        String text,
        @Nullable Formula formula,
        Expression expression,
        List<String> sides,
        @Nullable TimeBound bound) {
    /** Whether it bounds two event times, and not merely two fields that hold times. */
    boolean boundsEventTimes() {
        return bound != null && bound.later().time() != null && bound.earlier().time() != null;
    }

    /** Whether the gap between the two rows' own times says all that it does. */
    boolean isExact() {
        return boundsEventTimes() && leftTime().isExact() && rightTime().isExact();
    }

    /** Whether it is a bound with more to it than which of the two comes first. */
    boolean hasDuration() {
        return bound != null
                && (isDuration(bound.gap().leastNanos())
                        || isDuration(bound.gap().mostNanos()));
    }

    boolean boundsSameFields(Condition other) {
        return bound != null
                && other.bound != null
                && bound.later().origins().equals(other.bound.later().origins())
                && bound.earlier().origins().equals(other.bound.earlier().origins());
    }

    private static boolean isDuration(long nanos) {
        return nanos != Times.START && nanos != Times.END && Math.abs(nanos) > 1;
    }

    TimeBound timeBound() {
        return Objects.requireNonNull(bound);
    }

    TimeField leftTime() {
        return Objects.requireNonNull(timeBound().earlier().time());
    }

    TimeField rightTime() {
        return Objects.requireNonNull(timeBound().later().time());
    }

    /** What it implies for the right row's time minus the left field. */
    Gap gapFromLeftField() {
        return Gaps.sum(timeBound().gap(), rightTime().gap().reversed());
    }

    /** What it implies for the right row's time minus the left row's. */
    Gap rowGap() {
        return Gaps.sum(gapFromLeftField(), leftTime().gap());
    }
}
