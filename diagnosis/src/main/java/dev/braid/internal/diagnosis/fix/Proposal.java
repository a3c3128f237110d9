package dev.braid.internal.diagnosis.fix;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.written.Edit;
import dev.braid.internal.diagnosis.result.Change;
import dev.braid.row.Row;
import java.util.List;
import java.util.function.Predicate;

/**
 * A change that has yet to be tried.
 *
 * @param operation what the step would then do
 * @param nowInTime which of its late rows would no longer be
 */
record Proposal(Change change, String sql, List<Edit> edits, Operation operation, Predicate<Row> nowInTime) {
    Proposal(Change change, String sql, List<Edit> edits, Operation operation) {
        this(change, sql, edits, operation, row -> false);
    }
}
