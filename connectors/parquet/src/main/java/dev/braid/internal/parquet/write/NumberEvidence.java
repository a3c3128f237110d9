package dev.braid.internal.parquet.write;

import dev.braid.internal.core.value.Numbers;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Finds the type that holds every one of some numbers exactly. */
final class NumberEvidence {
    private static final int DIGITS_OF_A_LONG = 18;
    private static final int MOST_DECIMAL_DIGITS = 38;
    private static final long EXACT_IN_A_DOUBLE = 1L << 53;

    private boolean hasDoubles;
    private boolean hasDecimals;
    private boolean fitDoubles = true;
    private long largestWhole;
    private long wholeDigits;
    private int scale;

    void observe(Number number) {
        if (number instanceof Double) {
            hasDoubles = true;
        } else if (number instanceof BigDecimal decimal) {
            hasDecimals = true;
            wholeDigits = Math.max(wholeDigits, (long) decimal.precision() - decimal.scale());
            scale = Math.max(scale, decimal.scale());
            fitDoubles = fitDoubles && fitsDouble(decimal);
        } else {
            long size = Math.abs(Math.max(number.longValue(), -Long.MAX_VALUE));
            largestWhole = Math.max(largestWhole, size);
            fitDoubles &= size <= EXACT_IN_A_DOUBLE;
        }
    }

    /** Null if there is none. Decimals have one of two precisions, so that files of like data have like schemas. */
    @Nullable
    Column column(String name) {
        if (!hasDoubles && !hasDecimals) {
            return Leaves.whole(name);
        }
        long digits = Math.max(wholeDigits, Long.toString(largestWhole).length()) + scale;
        if (!hasDoubles && digits <= MOST_DECIMAL_DIGITS) {
            return digits <= DIGITS_OF_A_LONG
                    ? Leaves.shortDecimal(name, DIGITS_OF_A_LONG, scale)
                    : Leaves.longDecimal(name, MOST_DECIMAL_DIGITS, scale);
        }
        return fitDoubles ? Leaves.floating(name) : null;
    }

    private static boolean fitsDouble(BigDecimal decimal) {
        // Any 15 digits do, and that is quick to see.
        if (decimal.precision() <= 15 && decimal.scale() > -200 && decimal.scale() < 200) {
            return true;
        }
        double nearest = decimal.doubleValue();
        return Double.isFinite(nearest) && Numbers.compare(nearest, decimal) == 0;
    }
}
