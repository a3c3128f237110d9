package dev.braid.internal.html;

import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.formats.report.RowMarks;
import java.util.HashMap;
import java.util.Map;

/**
 * What a table's rows are filtered by.
 *
 * @param label empty where nothing can be said of a row
 */
record Status(String label, boolean needsAttention) {
    static final Status NONE = new Status("", false);
    static final Status MATCHED = new Status(Reconcile.Status.MATCHED.label(), false);

    private static final Map<String, Status> RECONCILED = new HashMap<>();

    static {
        for (Reconcile.Status status : Reconcile.Status.values()) {
            RECONCILED.put(status.label(), new Status(status.label(), status != Reconcile.Status.MATCHED));
        }
    }

    /** A query may have computed any text in place of {@code _status}, and only the known ones count. */
    static Status of(RowMarks marks) {
        return RECONCILED.getOrDefault(marks.isRed() ? Reconcile.Status.DUPLICATE.label() : marks.status(), NONE);
    }
}
