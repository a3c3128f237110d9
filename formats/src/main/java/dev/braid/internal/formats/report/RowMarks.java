package dev.braid.internal.formats.report;

import dev.braid.connector.Layout;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.formats.json.JsonMembers;
import dev.braid.row.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one row of a reconciliation stands out, wherever it is shown.
 *
 * @param status its {@code _status}, if that is among the columns
 * @param isRed whether its key is a duplicate
 * @param differing the folded names of the columns on which the inputs differ
 */
public record RowMarks(@Nullable String status, boolean isRed, Set<String> differing) {
    public static final RowMarks NONE = new RowMarks(null, false, Set.of());

    public static RowMarks of(Layout layout, Row row) {
        Layout.Verdicts verdicts = layout.verdicts();
        if (verdicts.equals(Layout.Verdicts.NONE)) {
            return NONE;
        }
        String status = valueOf(verdicts.status(), layout, row) instanceof String text ? text : null;
        boolean isRed = Reconcile.Status.DUPLICATE.label().equals(status)
                || "red".equals(valueOf(verdicts.colour(), layout, row));
        Set<String> differing = new HashSet<>();
        if (valueOf(verdicts.differences(), layout, row) instanceof List<?> items) {
            for (Object item : items) {
                for (String column : verdicts.compared().getOrDefault(String.valueOf(item), List.of())) {
                    differing.add(Spelling.fold(column));
                }
            }
        }
        return new RowMarks(status, isRed, differing);
    }

    /** Whether this column's cell is marked. A schemaless record may spell a name otherwise than the query did. */
    public boolean differs(String column) {
        return !differing.isEmpty() && differing.contains(Spelling.fold(column));
    }

    private static @Nullable Object valueOf(@Nullable String column, Layout layout, Row row) {
        if (column == null) {
            return null;
        }
        if (layout instanceof Layout.Columns columns) {
            int slot = columns.names().indexOf(column);
            return slot < 0 || slot >= row.width() ? null : row.value(slot);
        }
        return JsonMembers.asMap(row).get(column);
    }
}
