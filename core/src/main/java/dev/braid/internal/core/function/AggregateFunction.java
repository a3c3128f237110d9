package dev.braid.internal.core.function;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of the library.
 *
 * @param convert turns an argument that is not null into what the accumulator takes, or fails
 * @param dependsOnOrder whether the result changes with the order of the values, which must then be put in order first
 * @param parameterNames the constants that a call gives after its argument
 */
public record AggregateFunction(
        String name,
        UnaryOperator<Object> convert,
        Accumulators accumulators,
        boolean dependsOnOrder,
        List<String> parameterNames) {

    /** Makes the accumulator of a call with these constants, or throws {@code ValueException} if they are wrong. */
    public interface Accumulators {
        Accumulator start(List<Object> parameters);
    }

    public AggregateFunction(
            String name, UnaryOperator<Object> convert, Supplier<Accumulator> accumulators, boolean dependsOnOrder) {
        this(name, convert, parameters -> accumulators.get(), dependsOnOrder, List.of());
    }

    public String signature() {
        return name + "(value" + (parameterNames.isEmpty() ? "" : ", ") + String.join(", ", parameterNames) + ")";
    }

    /** Does all that can fail, so that a record is either in every aggregate of its group or in none. */
    public @Nullable Object prepare(@Nullable Object argument) {
        return argument == null ? null : convert.apply(argument);
    }

    public Accumulator start(boolean distinct, List<Object> parameters) {
        return distinct ? new DistinctValues(() -> accumulators.start(parameters)) : accumulators.start(parameters);
    }
}
