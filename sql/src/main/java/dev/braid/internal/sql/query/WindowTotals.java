package dev.braid.internal.sql.query;

import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.sql.bind.Binder;
import dev.braid.internal.sql.bind.Clause;
import dev.braid.internal.sql.bind.StepCalls;
import dev.braid.internal.sql.graph.Graph;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;

/** Gathers the aggregates in one {@code WHERE}. Each covers the whole window, before any row is filtered out. */
final class WindowTotals implements Clause.Aggregator {
    private final Grouping aggregates;
    private final Scope rowScope;
    private final Clause rowClause;

    WindowTotals(Graph graph, Scope rowScope, Clause rowClause) {
        this.rowScope = rowScope;
        this.rowClause = rowClause;
        this.aggregates = new Grouping(graph, rowScope, rowClause, null);
    }

    @Override
    public Value bind(Formula.Call call, Binder binder) {
        // Hits are counted after the totals are known.
        Binder withoutHits = binder.in(rowScope, rowClause);
        withoutHits.allow(StepCalls.NONE);
        return aggregates.bind(call, withoutHits);
    }

    @Override
    public boolean yieldsToColumns() {
        return true;
    }

    boolean isEmpty() {
        return aggregates.calls().isEmpty();
    }

    /** The rows must have been given their windows. */
    Relation apply(Relation rows, Windowing windowing) {
        return rows.after(RowNode.windowTotals(rows.edge(), windowing, aggregates.calls()));
    }
}
