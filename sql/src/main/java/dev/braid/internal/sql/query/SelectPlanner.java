package dev.braid.internal.sql.query;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.sql.bind.Aliases;
import dev.braid.internal.sql.bind.Binder;
import dev.braid.internal.sql.bind.Calls;
import dev.braid.internal.sql.bind.Clause;
import dev.braid.internal.sql.bind.VaryingCalls;
import dev.braid.internal.sql.bind.WindowCells;
import dev.braid.internal.sql.graph.Expressions;
import dev.braid.internal.sql.graph.Node;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.reconcile.Reconciled;
import dev.braid.internal.sql.relation.Planning;
import dev.braid.internal.sql.relation.QueryWindow;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.Traits;
import dev.braid.internal.sql.relation.WrittenWindow;
import dev.braid.internal.sql.schema.Part;
import dev.braid.internal.sql.schema.Schema;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans one {@code SELECT}. Its steps are, in order: those of its {@link SelectInput}, {@code WHERE}, a tumbling or
 * hopping window or the grouping, {@code HAVING}, {@code DISTINCT}, {@code ORDER BY} with {@code LIMIT}, and the select
 * list.
 */
final class SelectPlanner {
    private final Planning planning;
    private final Query.Select select;
    private final Ordering ordering;
    private final Aliases aliases;
    private final SelectInput input;
    private final Clause rowClause;
    private final @Nullable Reconciled reconciled;
    private final @Nullable QueryWindow grid;
    private final @Nullable WindowCells window;

    SelectPlanner(Planning planning, InputPlanner inputs, Query.Select select, Ordering ordering) {
        this.planning = planning;
        this.select = select;
        this.ordering = ordering;
        this.aliases = new Aliases(select.items());
        this.input = new SelectInput(planning, inputs, select, aliases);
        this.rowClause = input.clause();
        this.reconciled = input.reconciled();
        this.grid = input.grid();
        this.window = rowClause.window();
    }

    Relation plan() {
        Scope rowScope = input.scope();
        Binder rowBinder = planning.binder(rowScope, rowClause, aliases);
        VaryingCalls varying = new VaryingCalls(planning.graph());
        rowBinder.allow(varying);
        Term where = select.where() == null ? null : rowBinder.term(select.where());
        Grouping grouping = grouping(rowScope, rowBinder);

        // Every clause is bound before a step is made, because any of them may add an aggregate or read the window.
        Scope scope = grouping == null ? rowScope : groupedScope(rowScope);
        Clause clause = grouping == null ? rowClause : groupedClause(grouping);
        Unnesting unnesting = new Unnesting(planning.graph(), select.distinct());
        Schema selected =
                SelectList.bind(select, scope, rowBinder.in(scope, clause.named("the select list")), unnesting);
        planning.checkColumns(select.span(), selected.parts().size());
        Term having = select.having() == null
                ? null
                : rowBinder.in(scope, clause.named("HAVING")).term(select.having());
        List<Value> sortValues = ordering.bind(rowBinder.in(scope, clause.named("ORDER BY")), selected);

        boolean whereReadsWindow = where != null
                && window != null
                && Expressions.cells(where.expression()).get(window.cell());
        Relation rows = input.rows();
        rows = varying.isEmpty() ? rows : rows.after(varying.forRecords(rows.edge()));
        rows = filter(whereReadsWindow ? placeWindow(rows) : rows, where);
        rows = grouping == null ? placeWindow(rows) : group(rows, grouping).with(scope);
        rows = varying.isEmpty() ? rows : rows.after(varying.forResults(rows.edge()));
        rows = filter(rows, having);
        if (select.distinct()) {
            rows = distinct(rows, selected);
        }
        rows = ordering.apply(rows, sortValues, windowing(rows));
        return SelectList.project(unnesting.apply(rows), selected);
    }

    private @Nullable Windowing windowing(Relation rows) {
        if (grid != null) {
            return grid.over(rows);
        }
        return window == null ? null : Windowing.byTagIn(window.cell());
    }

    private Relation placeWindow(Relation rows) {
        if (grid == null || grid.isPlaced() || !(window instanceof WindowCells.OnGrid cells)) {
            return rows;
        }
        grid.placeIn(cells.cell());
        return rows.after(RowNode.windows(rows.edge(), cells.window(), cells.cell()));
    }

    /** The grouping, with its keys; nothing if the query has neither keys nor aggregates over many rows. */
    private @Nullable Grouping grouping(Scope rowScope, Binder binder) {
        List<Formula> keys = new ArrayList<>(select.groupBy());
        keys.removeIf(WrittenWindow::isWindow);
        List<Formula> causes = new ArrayList<>(keys);
        for (Formula formula : groupLevelFormulas()) {
            findAggregates(formula, binder, causes);
        }
        if (causes.isEmpty()) {
            return null;
        }
        if (window == null && input.isLive()) {
            throw planning.refuseOnLive(
                    causes.get(0).span(),
                    (keys.isEmpty() ? "An aggregate" : "GROUP BY")
                            + " without a window would wait for the end of a live stream.",
                    "Add a window, such as GROUP BY TumblingWindow(ss, 10).");
        }
        Grouping grouping = new Grouping(planning.graph(), rowScope, rowClause, reconciled);
        for (Formula key : keys) {
            grouping.addKey(key, select.items(), binder);
        }
        return grouping;
    }

    private List<Formula> groupLevelFormulas() {
        List<Formula> formulas = new ArrayList<>();
        for (Query.Item item : select.items()) {
            if (item instanceof Query.ValueItem value) {
                formulas.add(value.formula());
            } else if (item instanceof Query.StarItem star) {
                star.replacements().forEach(replacement -> formulas.add(replacement.formula()));
            }
        }
        if (select.having() != null) {
            formulas.add(select.having());
        }
        formulas.addAll(ordering.formulas());
        return formulas;
    }

    private void findAggregates(Formula formula, Binder binder, List<Formula> found) {
        if (!Calls.isAggregate(formula)) {
            for (Formula operand : formula.operands()) {
                findAggregates(operand, binder, found);
            }
        } else if (reconciled == null || !reconciled.isPerKey((Formula.Call) formula, binder)) {
            found.add(formula);
        }
    }

    /** A group keeps its first row's fields, and its time is its window's last instant. */
    private Scope groupedScope(Scope scope) {
        Gap shift = window == null ? Gap.ANY : new Gap(Times.negate(window.spreadNanos()), 0);
        return scope.map(value -> value.retimed(shift, window == null), false);
    }

    private Clause groupedClause(Grouping grouping) {
        return new Clause(
                "HAVING",
                window != null && rowClause.timed(),
                window == null ? null : window.grouped(),
                grouping,
                rowClause.analyst());
    }

    private Relation group(Relation ungrouped, Grouping grouping) {
        Traits traits = ungrouped.traits().withFixedOrder(false);
        if (window == null) {
            return ungrouped
                    .after(grouping.step(ungrouped.edge(), null, Windowing.BY_TIME))
                    .with(traits.withTiming(Traits.Timing.WHOLE_INPUT));
        }
        Relation rows = grouping.reads(window.cell()) ? placeWindow(ungrouped) : ungrouped;
        Node step = grouping.step(rows.edge(), windowing(rows), window.cell());
        if (grid != null) {
            grid.placeIn(window.cell());
        }
        return rows.after(step).with(traits);
    }

    private Relation distinct(Relation rows, Schema selected) {
        List<Term> key = new ArrayList<>();
        if (selected.isOpen()) {
            key.add(new Term(selected.whole(), "*"));
        } else {
            for (Part part : selected.parts()) {
                Part.Column column = (Part.Column) part;
                key.add(new Term(column.value().expression(), column.text()));
            }
        }
        if (window != null) {
            key.add(new Term(new Expression.Column(window.cell()), "window"));
        } else if (rows.traits().live()) {
            planning.warn(
                    select.span(),
                    "DISTINCT on a live stream remembers every row, so its state grows without limit. Use DEDUPLICATE with WITHIN, or a window.");
        }
        return rows.after(
                RowNode.deduplicate(rows.edge(), key, window == null ? Times.END : window.spreadNanos(), true));
    }

    private static Relation filter(Relation rows, @Nullable Term condition) {
        return condition == null ? rows : rows.after(RowNode.filter(rows.edge(), condition));
    }
}
