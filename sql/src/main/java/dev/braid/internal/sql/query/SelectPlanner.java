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
import dev.braid.internal.sql.graph.Expressions;
import dev.braid.internal.sql.graph.Node;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.join.JoinPlanner;
import dev.braid.internal.sql.reconcile.Reconciled;
import dev.braid.internal.sql.relation.Planning;
import dev.braid.internal.sql.relation.QueryWindow;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.Traits;
import dev.braid.internal.sql.schema.Gaps;
import dev.braid.internal.sql.schema.Part;
import dev.braid.internal.sql.schema.Schema;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.From;
import dev.braid.internal.sql.syntax.JoinClause;
import dev.braid.internal.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans one {@code SELECT}. Its steps are, in order: joins or analytic functions, {@code WHERE}, the window or the grouping, {@code HAVING},
 * {@code DISTINCT}, {@code ORDER BY} with {@code LIMIT}, and the select list.
 */
final class SelectPlanner {
    private final Planning planning;
    private final InputPlanner inputs;
    private final Query.Select select;
    private final Ordering ordering;
    private final Aliases aliases;
    private final @Nullable QueryWindow window;
    private @Nullable Reconciled reconciled;
    private boolean joinedByWindow;

    SelectPlanner(Planning planning, InputPlanner inputs, Query.Select select, Ordering ordering) {
        this.planning = planning;
        this.inputs = inputs;
        this.select = select;
        this.ordering = ordering;
        this.aliases = new Aliases(select.items());
        this.window = QueryWindow.among(select.groupBy(), planning.limits());
    }

    Relation plan() {
        Relation source = from();
        Clause.WindowCell rowWindow = rowWindow(source);
        Analytics analytics =
                new Analytics(planning.graph(), source, !select.joins().isEmpty());
        Clause rowClause = new Clause("WHERE", source.traits().timed(), rowWindow, reconciled, analytics);
        Binder rowBinder = planning.binder(source.scope(), rowClause, aliases);
        VaryingCalls varying = new VaryingCalls(planning.graph());
        rowBinder.allow(varying);
        Term where = select.where() == null ? null : rowBinder.term(select.where());
        Grouping grouping = grouping(source, rowClause, rowBinder);

        // Every clause is bound before a step is made, because any of them may add an aggregate or read the window.
        Scope scope = grouping == null ? source.scope() : groupedScope(source.scope(), rowWindow);
        Clause clause = grouping == null ? rowClause : groupedClause(rowWindow, grouping, analytics);
        Schema selected = SelectList.bind(select, scope, rowBinder.in(scope, clause.named("the select list")));
        planning.checkColumns(select.span(), selected.parts().size());
        Term having = select.having() == null
                ? null
                : rowBinder.in(scope, clause.named("HAVING")).term(select.having());
        List<Value> sortValues = ordering.bind(rowBinder.in(scope, clause.named("ORDER BY")), selected);

        boolean whereReadsWindow = where != null
                && rowWindow != null
                && Expressions.cells(where.expression()).get(rowWindow.cell());
        Relation rows = analytics.apply();
        rows = varying.isEmpty() ? rows : rows.after(varying.forRecords(rows.edge()));
        rows = filter(whereReadsWindow ? placeWindow(rows, rowWindow) : rows, where);
        rows = grouping == null
                ? placeWindow(rows, rowWindow)
                : group(rows, grouping, rowWindow).with(scope);
        rows = varying.isEmpty() ? rows : rows.after(varying.forResults(rows.edge()));
        rows = filter(rows, having);
        if (select.distinct()) {
            rows = distinct(rows, selected, rowWindow);
        }
        rows = ordering.apply(rows, sortValues, window == null ? null : window.over(rows));
        return SelectList.project(rows, selected);
    }

    private Relation from() {
        From from = select.from();
        if (select.joins().isEmpty() && from.origin() instanceof From.Reconciliation reconciliation) {
            reconciled = inputs.reconcile(from, reconciliation);
            return reconciled.rows();
        }
        Relation rows = inputs.plan(from);
        JoinPlanner joins = new JoinPlanner(planning, aliases, window);
        for (JoinClause join : select.joins()) {
            rows = joins.join(rows, join, inputs.plan(join.right()));
        }
        joinedByWindow = joins.joinedByWindow();
        return rows;
    }

    /** Where each row's window is, or will be once a step has put it there. */
    private Clause.@Nullable WindowCell rowWindow(Relation rows) {
        if (window == null) {
            return null;
        }
        int cell = window.isPlaced() ? window.cell() : planning.graph().newCell("window");
        return new Clause.WindowCell(window.over(rows).window(), cell, Gap.ANY, joinedByWindow);
    }

    private Relation placeWindow(Relation rows, Clause.@Nullable WindowCell rowWindow) {
        if (window == null || rowWindow == null || window.isPlaced()) {
            return rows;
        }
        window.placeIn(rowWindow.cell());
        return rows.after(RowNode.windows(rows.edge(), rowWindow.window(), rowWindow.cell()));
    }

    /** The grouping, with its keys; nothing if the query has neither keys nor aggregates over many rows. */
    private @Nullable Grouping grouping(Relation source, Clause rowClause, Binder binder) {
        List<Formula> keys = new ArrayList<>(select.groupBy());
        keys.removeIf(QueryWindow::isWindow);
        List<Formula> causes = new ArrayList<>(keys);
        for (Formula formula : groupLevelFormulas()) {
            findAggregates(formula, binder, causes);
        }
        if (causes.isEmpty()) {
            return null;
        }
        if (window == null && source.traits().live()) {
            throw planning.refuseOnLive(
                    causes.get(0).span(),
                    (keys.isEmpty() ? "An aggregate" : "GROUP BY")
                            + " without a window would wait for the end of a live stream.",
                    "Add a window, such as GROUP BY TumblingWindow(ss, 10).");
        }
        Grouping grouping = new Grouping(planning.graph(), source.scope(), rowClause, reconciled);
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
    private static Scope groupedScope(Scope scope, Clause.@Nullable WindowCell rowWindow) {
        Gap shift = rowWindow == null
                ? Gap.ANY
                : new Gap(Times.negate(rowWindow.size().mostNanos()), 0);
        return scope.map(value -> value.retimed(shift, rowWindow == null), false);
    }

    private static Clause groupedClause(
            Clause.@Nullable WindowCell rowWindow, Grouping grouping, Clause.Analyst analyst) {
        Clause.WindowCell groupWindow = rowWindow == null
                ? null
                : new Clause.WindowCell(rowWindow.window(), rowWindow.cell(), Gaps.exactly(1), true);
        return new Clause("HAVING", rowWindow != null, groupWindow, grouping, analyst);
    }

    private Relation group(Relation input, Grouping grouping, Clause.@Nullable WindowCell rowWindow) {
        Traits traits = input.traits().withFixedOrder(false);
        if (window == null || rowWindow == null) {
            return input.after(grouping.step(input.edge(), null, Windowing.BY_TIME))
                    .with(traits.withTiming(Traits.Timing.WHOLE_INPUT));
        }
        Relation rows = grouping.reads(rowWindow.cell()) ? placeWindow(input, rowWindow) : input;
        Node step = grouping.step(rows.edge(), window.over(rows), rowWindow.cell());
        window.placeIn(rowWindow.cell());
        return rows.after(step).with(traits);
    }

    private Relation distinct(Relation rows, Schema selected, Clause.@Nullable WindowCell rowWindow) {
        List<Term> key = new ArrayList<>();
        if (selected.isOpen()) {
            key.add(new Term(selected.whole(), "*"));
        } else {
            for (Part part : selected.parts()) {
                Part.Column column = (Part.Column) part;
                key.add(new Term(column.value().expression(), column.text()));
            }
        }
        if (rowWindow != null) {
            key.add(new Term(new Expression.Column(rowWindow.cell()), "window"));
        } else if (rows.traits().live()) {
            planning.warn(
                    select.span(),
                    "DISTINCT on a live stream remembers every row, so its state grows without limit. Use DEDUPLICATE with WITHIN, or a window.");
        }
        return rows.after(RowNode.deduplicate(
                rows.edge(),
                key,
                rowWindow == null ? Times.END : rowWindow.size().mostNanos(),
                true));
    }

    private static Relation filter(Relation rows, @Nullable Term condition) {
        return condition == null ? rows : rows.after(RowNode.filter(rows.edge(), condition));
    }
}
