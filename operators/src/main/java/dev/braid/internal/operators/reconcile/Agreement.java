package dev.braid.internal.operators.reconcile;

import dev.braid.internal.core.function.Comparisons;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether the inputs' values for one {@code COMPARE} item agree. */
final class Agreement {
    private Agreement() {}

    /** Null agrees only with null. With a tolerance, it is the two values furthest apart that must be within it. */
    static boolean holds(List<@Nullable Object> values, @Nullable Object tolerance) {
        List<Object> present = new ArrayList<>();
        for (Object value : values) {
            if (value != null) {
                present.add(value);
            }
        }
        if (present.size() < values.size()) {
            return present.isEmpty();
        }
        List<BigDecimal> amounts = tolerance == null ? null : amounts(present);
        BigDecimal allowed = tolerance == null ? null : amount(tolerance);
        if (amounts != null && allowed != null) {
            return Collections.max(amounts).subtract(Collections.min(amounts)).compareTo(allowed) <= 0;
        }
        for (Object value : present) {
            if (!Comparisons.equal(present.get(0), value) && !areOneTime(present.get(0), value)) {
                return false;
            }
        }
        return true;
    }

    /** Programs differ in whether they write a time with a T or a space, with seconds, or with a zone. */
    private static boolean areOneTime(Object first, Object second) {
        Instant time = TimeReader.spelledOrNull(first);
        return time != null && time.equals(TimeReader.spelledOrNull(second));
    }

    /** Null if any value has no size, in which case they can only be equal or not. */
    private static @Nullable List<BigDecimal> amounts(List<Object> values) {
        List<BigDecimal> amounts = new ArrayList<>();
        for (Object value : values) {
            BigDecimal amount = amount(value);
            if (amount == null) {
                return null;
            }
            amounts.add(amount);
        }
        return amounts;
    }

    private static @Nullable BigDecimal amount(Object value) {
        if (value instanceof Instant instant) {
            return seconds(instant.getEpochSecond(), instant.getNano());
        }
        if (value instanceof Duration span) {
            return seconds(span.toSeconds(), span.toNanosPart());
        }
        Number number = Values.numberOrNull(value);
        return number == null || !Numbers.isWorkable(number) ? null : Numbers.decimal(number);
    }

    private static BigDecimal seconds(long seconds, int nanos) {
        return BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(nanos, 9));
    }
}
