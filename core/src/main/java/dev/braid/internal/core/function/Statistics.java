package dev.braid.internal.core.function;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Percentiles and spread. They work in exact decimals, so the order of the values cannot change a digit. */
final class Statistics {
    static final List<AggregateFunction> ALL = List.of(
            new AggregateFunction("median", Statistics::exact, () -> new Percentile(0.5, true), false),
            percentile("percentile_cont", true),
            percentile("percentile_disc", false),
            spread("stddev", false, true),
            spread("stddevs", true, true),
            spread("var", false, false),
            spread("vars", true, false));

    private Statistics() {}

    private static AggregateFunction percentile(String name, boolean interpolates) {
        return new AggregateFunction(
                name,
                Statistics::exact,
                parameters -> new Percentile(parameters.get(0), interpolates),
                false,
                List.of("fraction"));
    }

    private static AggregateFunction spread(String name, boolean ofSample, boolean root) {
        return new AggregateFunction(name, Statistics::exact, () -> new Spread(ofSample, root), false);
    }

    private static BigDecimal exact(Object value) {
        return Aggregates.addable(Values.number(value));
    }

    /** Of 1 and 1.0, the result is spelled the same whichever it came from. */
    private static Number shortest(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return Numbers.narrow(stripped.setScale(Math.max(0, stripped.scale()), RoundingMode.UNNECESSARY));
    }

    private static final class Percentile implements Accumulator {
        private final BigDecimal fraction;
        private final boolean interpolates;
        private final List<BigDecimal> values = new ArrayList<>();

        Percentile(Object given, boolean interpolates) {
            this.fraction = exact(given);
            this.interpolates = interpolates;
            if (fraction.signum() < 0 || fraction.compareTo(BigDecimal.ONE) > 0) {
                throw new ValueException("the fraction must be from 0 to 1");
            }
        }

        @Override
        public void add(@Nullable Object value) {
            if (value instanceof Number number) {
                values.add(Numbers.decimal(number));
            }
        }

        @Override
        public @Nullable Object result() {
            if (values.isEmpty()) {
                return null;
            }
            Collections.sort(values);
            return shortest(interpolates ? interpolated() : atNearestRank());
        }

        private BigDecimal interpolated() {
            BigDecimal position = fraction.multiply(BigDecimal.valueOf(values.size() - 1L));
            int index = position.intValue();
            BigDecimal below = values.get(index);
            BigDecimal above = values.get(Math.min(index + 1, values.size() - 1));
            return below.add(above.subtract(below).multiply(position.subtract(BigDecimal.valueOf(index))));
        }

        private BigDecimal atNearestRank() {
            BigDecimal rank = fraction.multiply(BigDecimal.valueOf(values.size()));
            return values.get(Math.max(0, rank.setScale(0, RoundingMode.CEILING).intValue() - 1));
        }

        @Override
        public List<@Nullable Object> save() {
            return new ArrayList<>(values);
        }

        @Override
        public void restore(List<?> saved) {
            saved.forEach(this::add);
        }
    }

    /** Sums of squares cancel badly in floating point, but these are exact, and are rounded only at the end. */
    private static final class Spread implements Accumulator {
        private final boolean ofSample;
        private final boolean root;
        private long count;
        private BigDecimal sum = BigDecimal.ZERO;
        private BigDecimal squares = BigDecimal.ZERO;

        Spread(boolean ofSample, boolean root) {
            this.ofSample = ofSample;
            this.root = root;
        }

        @Override
        public void add(@Nullable Object value) {
            if (value instanceof Number given) {
                BigDecimal number = Numbers.decimal(given);
                count++;
                sum = sum.add(number);
                squares = squares.add(number.multiply(number));
            }
        }

        @Override
        public @Nullable Object result() {
            long freedom = ofSample ? count - 1 : count;
            if (freedom <= 0) {
                return null;
            }
            BigDecimal size = BigDecimal.valueOf(count);
            BigDecimal variance = size.multiply(squares)
                    .subtract(sum.multiply(sum))
                    .divide(size.multiply(BigDecimal.valueOf(freedom)), MathContext.DECIMAL128);
            return shortest(root ? variance.sqrt(MathContext.DECIMAL64) : variance.round(MathContext.DECIMAL64));
        }

        @Override
        public List<@Nullable Object> save() {
            return Arrays.asList(count, sum, squares);
        }

        @Override
        public void restore(List<?> saved) {
            count = (Long) saved.get(0);
            sum = Numbers.decimal((Number) saved.get(1));
            squares = Numbers.decimal((Number) saved.get(2));
        }
    }
}
