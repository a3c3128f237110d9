package dev.braid.internal.bench.report;

import dev.braid.internal.bench.measure.Spread;
import java.util.Locale;
import java.util.function.DoubleFunction;

/** How the reports spell numbers. */
final class Figures {
    static final String UNKNOWN = "n/a";

    private Figures() {}

    static String hundredths(double value) {
        return String.format(Locale.ROOT, "%.2f", value);
    }

    static String whole(double value) {
        return String.format(Locale.ROOT, "%,.0f", value);
    }

    static String withRange(Spread spread, DoubleFunction<String> spelling) {
        return spelling.apply(spread.median()) + " (" + spelling.apply(spread.least()) + "-"
                + spelling.apply(spread.most()) + ")";
    }
}
