package dev.braid.internal.sql.query;

import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.sql.bind.Dialect;
import dev.braid.internal.sql.catalog.Catalog;
import dev.braid.internal.sql.graph.WriteNode;
import dev.braid.internal.sql.relation.Planning;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Plans a query of any form. */
final class QueryPlanner {
    private final Planning planning;
    private final InputPlanner inputs;
    private int depth;

    QueryPlanner(Planning planning, Catalog catalog, Connectors connectors, Map<String, Name> adoptedTimes) {
        this.planning = planning;
        this.inputs = new InputPlanner(planning, catalog, connectors, adoptedTimes, this::plan);
    }

    Relation plan(Query query) {
        planning.checkDepth(query.span(), depth++);
        Relation rows = rows(query);
        depth--;
        return rows.with(planning.deepen(query.span(), rows.traits()));
    }

    /** Plans the outermost query of a rule. */
    WriteNode.Output results(Query query, Dialect.OfRule rule) {
        if (query.branches().size() == 1 && query.branches().get(0) instanceof Query.Select select) {
            return new SelectPlanner(planning, inputs, select, new Ordering(planning, query)).results(rule);
        }
        Relation rows = plan(query);
        return Results.rowByRow(rows)
                .timedBy(TimedFields.of(rows.schema(), planning.graph().timeFieldNames()));
    }

    private Relation rows(Query query) {
        Ordering ordering = new Ordering(planning, query);
        if (query.branches().size() == 1 && query.branches().get(0) instanceof Query.Select select) {
            return new SelectPlanner(planning, inputs, select, ordering).plan();
        }
        List<Relation> branches = new ArrayList<>();
        for (Query.Branch branch : query.branches()) {
            branches.add(
                    branch instanceof Query.Select select
                            ? new SelectPlanner(planning, inputs, select, new Ordering(planning, query.span())).plan()
                            : plan(((Query.Nested) branch).query()));
        }
        if (branches.size() == 1) {
            return ordering.applyToResult(branches.get(0));
        }
        boolean ordered = ordering.isByTimeOfAll(branches);
        Relation union = UnionPlanner.plan(planning, query.span(), branches, ordered);
        return ordered ? ordering.limit(union) : ordering.applyToResult(union);
    }
}
