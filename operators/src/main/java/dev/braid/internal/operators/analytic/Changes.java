package dev.braid.internal.operators.analytic;

import dev.braid.internal.core.function.Comparisons;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For {@code had_changed} and {@code changed_col}. Before the first row, every value was null. */
final class Changes implements Memory {
    private final boolean ignoreNull;
    private final boolean givesValue;
    private final List<@Nullable Object> last;

    Changes(int count, boolean ignoreNull, boolean givesValue) {
        this.ignoreNull = ignoreNull;
        this.givesValue = givesValue;
        this.last = new ArrayList<>(Collections.nCopies(count, null));
    }

    @Override
    public void take(Row arguments, RowBuilder out) {
        boolean changed = false;
        for (int slot = 0; slot < last.size(); slot++) {
            Object value = arguments.value(slot);
            if (differs(value, last.get(slot), ignoreNull)) {
                last.set(slot, value);
                changed = true;
            }
        }
        if (!changed) {
            skip(out);
        } else if (givesValue) {
            out.addCell(arguments, 0);
        } else {
            out.addValue(true);
        }
    }

    @Override
    public void skip(RowBuilder out) {
        out.addValue(givesValue ? null : Boolean.FALSE);
    }

    static boolean differs(@Nullable Object value, @Nullable Object earlier, boolean ignoreNull) {
        if (value == null) {
            return !ignoreNull && earlier != null;
        }
        return earlier == null || !Comparisons.equal(value, earlier);
    }

    @Override
    public List<?> save() {
        return last;
    }

    @Override
    public void restore(List<?> saved) {
        last.clear();
        last.addAll(saved);
    }
}
