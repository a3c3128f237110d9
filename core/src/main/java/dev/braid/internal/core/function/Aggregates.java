package dev.braid.internal.core.function;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The common aggregates. They skip nulls, and give the same result for any order of their values. */
final class Aggregates {
    static final List<AggregateFunction> ALL = List.of(
            new AggregateFunction("count", UnaryOperator.identity(), Count::new, false),
            new AggregateFunction("sum", Aggregates::summand, () -> new Sum(false), false),
            new AggregateFunction("avg", Aggregates::summand, () -> new Sum(true), false),
            new AggregateFunction("min", UnaryOperator.identity(), () -> new Extreme(-1), false),
            new AggregateFunction("max", UnaryOperator.identity(), () -> new Extreme(1), false));

    private static final int MOST_DIGITS_ADDED = 1000;

    private Aggregates() {}

    private static Number summand(Object value) {
        Number number = Values.number(value);
        return number instanceof BigDecimal ? addable(number) : number;
    }

    /** The number as a decimal, if totals of its like and of their squares stay short enough to work with and to save. */
    static BigDecimal addable(Number number) {
        BigDecimal decimal = Numbers.workable(number);
        if (decimal.precision() > MOST_DIGITS_ADDED) {
            throw new ValueException("a number of more than 1,000 digits is too long to aggregate");
        }
        return decimal;
    }

    private static final class Count implements Accumulator {
        private long count;

        @Override
        public void add(@Nullable Object value) {
            count += value == null ? 0 : 1;
        }

        @Override
        public Object result() {
            return count;
        }

        @Override
        public List<@Nullable Object> save() {
            return Arrays.asList(count);
        }

        @Override
        public void restore(List<?> saved) {
            count = (Long) saved.get(0);
        }
    }

    /** Adds exactly, doubles too: rounding after each one would make the total depend on their order. */
    private static final class Sum implements Accumulator {
        private final boolean average;
        private Number total = 0L;
        private long count;
        private boolean inexact;

        Sum(boolean average) {
            this.average = average;
        }

        @Override
        public void add(@Nullable Object value) {
            if (value instanceof Number number) {
                inexact |= number instanceof Double;
                total = Arithmetic.addNumbers(total, number instanceof Double ? Numbers.decimal(number) : number);
                count++;
            }
        }

        @Override
        public @Nullable Object result() {
            if (count == 0) {
                return null;
            }
            if (inexact && Double.isFinite(total.doubleValue())) {
                return total.doubleValue() / (average ? count : 1);
            }
            return average ? Arithmetic.divide(total, count) : total;
        }

        @Override
        public List<@Nullable Object> save() {
            return Arrays.asList(total, count, inexact);
        }

        @Override
        public void restore(List<?> saved) {
            total = (Number) saved.get(0);
            count = (Long) saved.get(1);
            inexact = (Boolean) saved.get(2);
        }
    }

    private static final class Extreme implements Accumulator {
        private final int direction;
        private @Nullable Object best;
        private @Nullable Object bestSortable;

        Extreme(int direction) {
            this.direction = direction;
        }

        @Override
        public void add(@Nullable Object value) {
            if (value == null) {
                return;
            }
            Object sortable = Comparisons.sortable(value);
            if (best == null || beats(value, best, Comparisons.order(sortable, requireNonNull(bestSortable)))) {
                best = value;
                bestSortable = sortable;
            }
        }

        private boolean beats(Object value, Object other, int order) {
            if (order == 0 && !value.equals(other)) {
                // Of 1 and 1.0, the same one wins whichever came first.
                return JsonWriter.toJson(value).compareTo(JsonWriter.toJson(other)) < 0;
            }
            return Integer.signum(order) == direction;
        }

        @Override
        public @Nullable Object result() {
            return best;
        }

        @Override
        public List<@Nullable Object> save() {
            return Collections.singletonList(best);
        }

        @Override
        public void restore(List<?> saved) {
            add(saved.get(0));
        }
    }
}
