package dev.braid.internal.core.plan;

import dev.braid.internal.core.expression.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A function whose result for a row depends on the rows before it.
 *
 * @param distance how many rows back {@code lag} looks
 * @param ignoreNull whether a null is passed over, rather than remembered like any value
 * @param when if given, only rows of which it is true are remembered, and only their arguments are worked out
 * @param text the call as it was written
 */
public record AnalyticCall(
        Function function,
        List<Term> arguments,
        long distance,
        boolean ignoreNull,
        @Nullable Term when,
        String text) {
    /**
     * {@code LATEST} and {@code LAG} take a value, and give a missing cell while they have none to give. A running
     * aggregate takes a value, the condition that starts it, and the condition after which it starts again.
     */
    public enum Function {
        LATEST,
        LAG,
        HAD_CHANGED,
        CHANGED_COL,
        ACC_SUM,
        ACC_AVG,
        ACC_MIN,
        ACC_MAX,
        ACC_COUNT,
        /** Takes what tells one window from the next. */
        ROW_NUMBER,
        /** Takes an object and a prefix, and gives an object of the fields that have changed, with the prefix before each name. */
        CHANGED_COLS;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** The aggregate that one of the {@code ACC} functions keeps running. */
        public String aggregate() {
            return label().substring("acc_".length());
        }
    }

    public AnalyticCall {
        arguments = List.copyOf(arguments);
    }

    /** Every term that it reads. */
    public List<Term> terms() {
        List<Term> terms = new ArrayList<>(arguments);
        if (when != null) {
            terms.add(when);
        }
        return terms;
    }

    public AnalyticCall with(List<Term> otherArguments, @Nullable Term otherWhen) {
        return new AnalyticCall(function, otherArguments, distance, ignoreNull, otherWhen, text);
    }
}
