package dev.braid.internal.core.written;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one join's {@code ON}, or of a reconcile. Their terms read a left row's cells and then a right row's.
 *
 * @param keys for each input, where each part of its key is written; empty with {@code USING}
 * @param conditions all that is neither a key nor a time bound
 * @param clause the whole of it
 * @param cross the words {@code CROSS JOIN}, if it is one
 */
public record WrittenJoin(
        List<List<Stretch>> keys,
        @Nullable Using using,
        List<Condition> conditions,
        List<Bound> bounds,
        Stretch clause,
        @Nullable Stretch cross) {

    /** A {@code USING} list, and for each input how {@code ON} would name the fields. */
    public record Using(Stretch stretch, List<List<String>> fields) {}

    /** One condition, and the edit that takes it out, with its {@code AND} where that can be done. */
    public record Condition(Stretch stretch, Term test, Edit removal) {}

    /** Two times that are compared, each as a datetime. */
    public record Fields(Term left, Term right) {}

    /**
     * A limit on the time between two records.
     *
     * @param stretch all of its condition, which for {@code BETWEEN} it shares with another bound
     * @param fields what it compares; null if that is the two rows' own times
     * @param gap what it allows of the right time minus the left
     * @param rowGap what that implies for the rows' own times
     * @param test its part of the join's condition; null if the pairing alone sees to it
     * @param amount null if it is written in a way that cannot be adjusted
     */
    public record Bound(
            Stretch stretch,
            @Nullable Fields fields,
            Gap gap,
            Gap rowGap,
            @Nullable Term test,
            @Nullable Amount amount) {

        /** A {@code WITHIN}, given where its duration stands. */
        public static Bound within(Stretch duration, long nanos, @Nullable Fields fields) {
            Gap gap = Gap.within(nanos);
            return new Bound(duration, fields, gap, gap, null, Amount.ofDuration(duration, nanos));
        }

        public boolean isWithin() {
            return amount != null
                    && amount.stretch().equals(stretch)
                    && amount.prefix().isEmpty();
        }
    }
}
