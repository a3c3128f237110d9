package dev.braid.internal.operators.analytic;

import dev.braid.internal.core.function.Comparisons;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For {@code row_number}. Its argument tells one window from the next, whose rows are counted afresh. */
final class RowNumbers implements Memory {
    private @Nullable Object window;
    private long count;

    @Override
    public void take(Row arguments, RowBuilder out) {
        Object current = arguments.value(0);
        boolean same = current != null && window != null && Comparisons.equal(current, window);
        count = same ? count + 1 : 1;
        window = current;
        out.addLong(count);
    }

    @Override
    public void skip(RowBuilder out) {
        out.addValue(null);
    }

    @Override
    public List<?> save() {
        return Arrays.asList(window, count);
    }

    @Override
    public void restore(List<?> saved) {
        window = saved.get(0);
        count = (Long) saved.get(1);
    }
}
