package dev.braid.internal.sql.query;

import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.Traits;
import dev.braid.internal.sql.syntax.Span;
import java.util.List;

/** Readies rows for a step that goes by their order: that of event time if they have one, else their position. */
final class Sequence {
    private Sequence() {}

    /** The rows, such that a step which orders timed rows by itself sees one order however the inputs interleave. */
    static Relation of(Relation rows, Span span, String step) {
        Traits traits = rows.traits();
        if (traits.timed() || traits.fixedOrder()) {
            return rows;
        }
        if (traits.live()) {
            throw rows.lacksTime(span, step);
        }
        return rows.after(RowNode.sort(rows.edge(), null, List.of(), Long.MAX_VALUE))
                .with(traits.withFixedOrder(true));
    }
}
