package dev.braid.internal.operators.group;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.function.Accumulator;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.support.AggregateCalls;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One key's running aggregates, for each of its open windows. */
final class OpenGroups {
    /** The aggregates of one key in one window. */
    static final class Group {
        private final List<Accumulator> accumulators;
        private Row first;

        private Group(Row first, List<Accumulator> accumulators) {
            this.first = first;
            this.accumulators = accumulators;
        }

        Row first() {
            return first;
        }

        List<Accumulator> accumulators() {
            return accumulators;
        }
    }

    private final Map<Long, Group> byDue = new HashMap<>(2);

    /** Adds a row's values to the group that is due at a time, and says whether that opened the group. */
    boolean add(long due, Row row, List<@Nullable Object> values, AggregateCalls calls) {
        Group group = byDue.get(due);
        boolean opened = group == null;
        if (group == null) {
            group = new Group(row.copy(), calls.start());
        }
        // First, so that custom code which fails leaves no trace of the row.
        AggregateCalls.add(values, group.accumulators);
        if (opened) {
            byDue.put(due, group);
        } else if (Stamps.compareInTime(row, group.first) < 0) {
            group.first = row.copy();
        }
        return opened;
    }

    boolean has(long due) {
        return byDue.containsKey(due);
    }

    Group close(long due) {
        return requireNonNull(byDue.remove(due));
    }

    boolean isEmpty() {
        return byDue.isEmpty();
    }

    /** Saves each group as its due time, its first row, and then its accumulators. */
    static KeyedValue.Codec<OpenGroups> codec(AggregateCalls calls) {
        return new KeyedValue.Codec<>() {
            @Override
            public Object save(OpenGroups groups) {
                List<Object> saved = new ArrayList<>();
                groups.byDue.forEach((due, group) -> saved.add(List.of(
                        due,
                        group.first.bytes(),
                        group.accumulators.stream().map(Accumulator::save).toList())));
                return saved;
            }

            @Override
            public OpenGroups restore(Object saved) {
                OpenGroups groups = new OpenGroups();
                for (Object entry : Values.array(saved)) {
                    List<?> parts = Values.array(entry);
                    Group group = new Group(new Row((byte[]) parts.get(1), 0), calls.start());
                    List<?> states = Values.array(parts.get(2));
                    for (int call = 0; call < states.size(); call++) {
                        group.accumulators.get(call).restore(Values.array(states.get(call)));
                    }
                    groups.byDue.put((Long) parts.get(0), group);
                }
                return groups;
            }
        };
    }
}
