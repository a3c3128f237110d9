package dev.braid.internal.core.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The running state of one aggregate for one group. */
public interface Accumulator {
    /** Takes what {@link AggregateFunction#prepare} gave. Only custom code may fail here. */
    void add(@Nullable Object value);

    @Nullable
    Object result();

    /** The state as values that a row can hold. */
    List<@Nullable Object> save();

    /** Gives a new accumulator the state that another saved. */
    void restore(List<?> saved);
}
