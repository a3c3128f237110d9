package dev.braid.internal.core.function;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of the library.
 *
 * @param convert turns an argument that is not null into what the accumulator takes, or fails
 * @param dependsOnOrder whether the result changes with the order of the values, which must then be put in order first
 */
public record AggregateFunction(
        String name, UnaryOperator<Object> convert, Supplier<Accumulator> accumulators, boolean dependsOnOrder) {

    /** Does all that can fail, so that a record is either in every aggregate of its group or in none. */
    public @Nullable Object prepare(@Nullable Object argument) {
        return argument == null ? null : convert.apply(argument);
    }

    public Accumulator start(boolean distinct) {
        return distinct ? new DistinctValues(accumulators) : accumulators.get();
    }
}
