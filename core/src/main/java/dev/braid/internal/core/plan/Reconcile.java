package dev.braid.internal.core.plan;

import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.time.Times;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One row for each key of two or more inputs. Its cells are, for each input in turn, the kept row's cells, the count,
 * and the results of that input's aggregates; and then the key, the status and the array of differences.
 *
 * @param sides one for each input
 * @param withinNanos how long a key's group stays open, or {@code Times.END} for the whole input
 */
public record Reconcile(List<Side> sides, List<Comparison> comparisons, boolean keepLast, long withinNanos)
        implements Operation {

    /** The values of the status cell, in the order in which they are tried. */
    public enum Status {
        NO_KEY,
        DUPLICATE,
        MISSING,
        MISMATCH,
        MATCHED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * How one input takes part.
     *
     * @param many whether repeats of a key are expected
     * @param aggregates each over all of this input's rows for the key; of no rows, a count is 0 and most are null
     */
    public record Side(List<Term> key, boolean many, List<AggregateCall> aggregates) {
        public Side {
            key = List.copyOf(key);
            aggregates = List.copyOf(aggregates);
        }
    }

    /**
     * A value on which the inputs should agree.
     *
     * @param name how the array of differences lists it
     * @param values one for each input, read from the step's own row before its last three cells
     * @param tolerance a {@code Number}, a {@code Duration} (the values are then datetimes), or null for equality
     */
    public record Comparison(
            String name, List<Term> values, @Nullable Object tolerance) {
        public Comparison {
            values = List.copyOf(values);
        }
    }

    public Reconcile {
        sides = List.copyOf(sides);
        comparisons = List.copyOf(comparisons);
    }

    @Override
    public String kind() {
        return "reconcile";
    }

    @Override
    public boolean isTimeBound() {
        return withinNanos != Times.END;
    }

    @Override
    public <T> T accept(Visitor<T> visitor) {
        return visitor.reconcile(this);
    }
}
