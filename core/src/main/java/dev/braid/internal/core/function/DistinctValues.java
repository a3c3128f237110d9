package dev.braid.internal.core.function;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.value.JsonWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Feeds an accumulator each distinct value once. */
final class DistinctValues implements Accumulator {
    private final Supplier<Accumulator> accumulators;
    private final Map<Key, Object> values = new LinkedHashMap<>();

    DistinctValues(Supplier<Accumulator> accumulators) {
        this.accumulators = accumulators;
    }

    @Override
    public void add(@Nullable Object value) {
        if (value != null) {
            values.merge(Key.of(List.of(value)), value, DistinctValues::preferred);
        }
    }

    /** Of 1 and 1.0, the same one stands for both whichever came first. */
    private static Object preferred(Object first, Object second) {
        return JsonWriter.toJson(first).compareTo(JsonWriter.toJson(second)) <= 0 ? first : second;
    }

    @Override
    public @Nullable Object result() {
        Accumulator accumulator = accumulators.get();
        values.values().forEach(accumulator::add);
        return accumulator.result();
    }

    @Override
    public List<@Nullable Object> save() {
        return new ArrayList<>(values.values());
    }

    @Override
    public void restore(List<?> saved) {
        saved.forEach(this::add);
    }
}
