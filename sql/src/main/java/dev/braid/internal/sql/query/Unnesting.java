package dev.braid.internal.sql.query;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.sql.bind.Binder;
import dev.braid.internal.sql.graph.Graph;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.schema.Part;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Query;
import org.jspecify.annotations.Nullable;

/** Plans the {@code unnest} of one select list, if it has one. */
final class Unnesting {
    private static final String FUNCTION = "unnest";

    private record Bound(Term array, String name, int cell) {}

    private final Graph graph;
    private final boolean distinct;
    private @Nullable Bound bound;

    Unnesting(Graph graph, boolean distinct) {
        this.graph = graph;
        this.distinct = distinct;
    }

    /** What the item stands for, if it is a call to {@code unnest}. */
    Part.@Nullable Open bind(Query.ValueItem item, Binder binder) {
        if (!(item.formula() instanceof Formula.Call call) || !call.function().equals(FUNCTION)) {
            return null;
        }
        if (call.distinct() || call.operands().size() != 1) {
            throw call.span().error(ErrorCode.INVALID_ARGUMENT, "unnest takes one array.", "Write unnest(array).");
        }
        if (bound != null || distinct) {
            throw call.span()
                    .error(
                            ErrorCode.INVALID_QUERY,
                            distinct
                                    ? "DISTINCT cannot be used with unnest."
                                    : "A select list can have only one unnest.",
                            "Put this unnest in a subquery.");
        }
        // As an item, so that in unnest(tags) AS tags the name means the column.
        Formula array = call.operands().get(0);
        Value value = binder.item(new Query.ValueItem(array, item.alias(), true));
        int cell = graph.newCell(call.span().text());
        bound = new Bound(
                new Term(value.expression(), array.span().text()),
                item.alias() == null ? FUNCTION : item.alias().text(),
                cell);
        return new Part.Open(
                new Extraction(new Expression.Column(cell), call.span().text()), FUNCTION);
    }

    boolean isUsed() {
        return bound != null;
    }

    Relation apply(Relation rows) {
        return bound == null
                ? rows
                : rows.after(RowNode.unnest(rows.edge(), bound.array(), bound.name(), bound.cell()));
    }
}
