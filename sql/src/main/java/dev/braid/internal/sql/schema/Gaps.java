package dev.braid.internal.sql.schema;

import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.time.Times;

/** Arithmetic on ranges of time. */
public final class Gaps {
    public static final Gap NONE = Gap.within(0);

    private Gaps() {}

    public static Gap exactly(long nanos) {
        return new Gap(nanos, nanos);
    }

    /** Where the sum of a value from each range can lie. */
    public static Gap sum(Gap first, Gap second) {
        return new Gap(
                Times.plus(first.leastNanos(), second.leastNanos()), Times.plus(first.mostNanos(), second.mostNanos()));
    }

    /** The least range that holds both. */
    public static Gap either(Gap first, Gap second) {
        return new Gap(
                Math.min(first.leastNanos(), second.leastNanos()), Math.max(first.mostNanos(), second.mostNanos()));
    }

    public static boolean isBounded(Gap gap) {
        return gap.leastNanos() != Times.START && gap.mostNanos() != Times.END;
    }
}
