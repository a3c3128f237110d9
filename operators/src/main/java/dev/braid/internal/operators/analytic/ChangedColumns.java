package dev.braid.internal.operators.analytic;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.value.Values;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For {@code changed_cols}. Before the first row, every field was null. */
final class ChangedColumns implements Memory {
    private static final int FIELDS = 0;
    private static final int PREFIX = 1;

    private final boolean ignoreNull;

    /** Only the fields that are not null. */
    private final Map<Object, Object> last = new HashMap<>();

    ChangedColumns(boolean ignoreNull) {
        this.ignoreNull = ignoreNull;
    }

    @Override
    public void take(Row arguments, RowBuilder out) {
        String prefix = String.valueOf(arguments.value(PREFIX));
        Map<String, @Nullable Object> changed = new LinkedHashMap<>();
        Values.object(requireNonNull(arguments.value(FIELDS))).forEach((name, value) -> {
            if (Changes.differs(value, last.get(name), ignoreNull)) {
                changed.put(prefix + name, value);
                last.compute(name, (unusedName, unusedValue) -> value);
            }
        });
        out.addValue(changed);
    }

    @Override
    public void skip(RowBuilder out) {
        out.addValue(null);
    }

    @Override
    public List<?> save() {
        return List.of(last);
    }

    @Override
    public void restore(List<?> saved) {
        last.putAll(Values.object(saved.get(0)));
    }
}
