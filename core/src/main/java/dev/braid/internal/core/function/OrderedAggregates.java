package dev.braid.internal.core.function;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The aggregates whose result depends on the order of their records. */
final class OrderedAggregates {
    static final List<AggregateFunction> ALL = List.of(
            new AggregateFunction("collect", UnaryOperator.identity(), Collect::new, true),
            new AggregateFunction("merge_agg", UnaryOperator.identity(), Merge::new, true),
            new AggregateFunction(
                    "last_value",
                    UnaryOperator.identity(),
                    parameters -> new Last(Values.truth(parameters.get(0))),
                    true,
                    List.of("ignoreNull")),
            new AggregateFunction(
                    "deduplicate",
                    Values::object,
                    parameters -> new FirstPerKey(Values.truth(parameters.get(0))),
                    true,
                    List.of("all")));

    private OrderedAggregates() {}

    private static final class Collect implements Accumulator {
        private final List<@Nullable Object> values = new ArrayList<>();

        @Override
        public void add(@Nullable Object value) {
            values.add(value);
        }

        @Override
        public Object result() {
            return values;
        }

        @Override
        public List<@Nullable Object> save() {
            return values;
        }

        @Override
        public void restore(List<?> saved) {
            values.addAll(saved);
        }
    }

    private static final class Merge implements Accumulator {
        private final Map<Object, @Nullable Object> fields = new LinkedHashMap<>();

        @Override
        public void add(@Nullable Object value) {
            if (value instanceof Map<?, ?> object) {
                fields.putAll(object);
            }
        }

        @Override
        public @Nullable Object result() {
            return fields.isEmpty() ? null : fields;
        }

        @Override
        public List<@Nullable Object> save() {
            return Collections.singletonList(fields);
        }

        @Override
        public void restore(List<?> saved) {
            add(saved.get(0));
        }
    }

    private static final class Last implements Accumulator {
        private final boolean ignoreNull;
        private @Nullable Object last;

        Last(boolean ignoreNull) {
            this.ignoreNull = ignoreNull;
        }

        @Override
        public void add(@Nullable Object value) {
            if (value != null || !ignoreNull) {
                last = value;
            }
        }

        @Override
        public @Nullable Object result() {
            return last;
        }

        @Override
        public List<@Nullable Object> save() {
            return Collections.singletonList(last);
        }

        @Override
        public void restore(List<?> saved) {
            last = saved.get(0);
        }
    }

    /** Takes objects of a {@code key} and a {@code record}. */
    private static final class FirstPerKey implements Accumulator {
        private final boolean all;
        private final Map<Key, Map<?, ?>> firsts = new LinkedHashMap<>();
        private @Nullable Object newestIfFirst;

        FirstPerKey(boolean all) {
            this.all = all;
        }

        @Override
        public void add(@Nullable Object value) {
            if (value instanceof Map<?, ?> keyed) {
                Object key = keyed.get("key");
                Map<?, ?> kept = all ? keyed : Collections.singletonMap("key", key);
                boolean first = firsts.putIfAbsent(Key.of(Collections.singletonList(key)), kept) == null;
                newestIfFirst = first ? keyed.get("record") : null;
            }
        }

        @Override
        public @Nullable Object result() {
            if (!all) {
                return newestIfFirst;
            }
            List<@Nullable Object> records = new ArrayList<>();
            firsts.values().forEach(keyed -> records.add(keyed.get("record")));
            return records;
        }

        @Override
        public List<@Nullable Object> save() {
            return Arrays.asList(new ArrayList<>(firsts.values()), newestIfFirst);
        }

        @Override
        public void restore(List<?> saved) {
            ((List<?>) saved.get(0)).forEach(this::add);
            newestIfFirst = saved.get(1);
        }
    }
}
