package dev.braid.internal.sql.query;

import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.Traits;
import dev.braid.internal.sql.syntax.Span;
import java.util.List;

/** Readies rows for a step that goes by their order: that of event time if they have one, else their position. */
final class Sequence {
    /** Puts rows in order for the call at a span, unless they already are. */
    interface Step {
        Relation apply(Relation rows, Span call);
    }

    private Sequence() {}

    /** As {@link #of}, for a step that takes rows as they come. */
    static Relation ordered(Relation rows, Span call) {
        if (!rows.traits().timed()) {
            return of(rows, call, call.text());
        }
        return rows.after(RowNode.inTimeOrder(rows.edge())).with(rows.traits().withFixedOrder(true));
    }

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
