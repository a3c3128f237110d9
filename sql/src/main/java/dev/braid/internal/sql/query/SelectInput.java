package dev.braid.internal.sql.query;

import static java.util.Objects.requireNonNull;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.sql.bind.Aliases;
import dev.braid.internal.sql.bind.Binder;
import dev.braid.internal.sql.bind.Clause;
import dev.braid.internal.sql.bind.WindowCells;
import dev.braid.internal.sql.graph.CombiningNode;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.join.JoinPlanner;
import dev.braid.internal.sql.reconcile.Reconciled;
import dev.braid.internal.sql.relation.Planning;
import dev.braid.internal.sql.relation.QueryWindow;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.WrittenWindow;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.From;
import dev.braid.internal.sql.syntax.JoinClause;
import dev.braid.internal.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that one {@code SELECT}'s {@code WHERE} reads: its input after joins or analytic functions, a window's
 * {@code FILTER}, and a window that records open and close.
 *
 * <p>Any clause may add an analytic function, whose step comes before the others. So where a query can have them, those
 * steps are made only by {@link #rows}, once every clause has been bound.
 */
final class SelectInput {
    private final Planning planning;
    private final Query.Select select;
    private final Aliases aliases;
    private final @Nullable WrittenWindow written;
    private final @Nullable QueryWindow grid;
    private final Analytics analytics;

    private Relation source;
    private @Nullable Reconciled reconciled;
    private @Nullable Term filter;
    private @Nullable RecordWindow unmadeWindow;
    private @Nullable WindowCells window;
    private boolean joinedByWindow;

    SelectInput(Planning planning, InputPlanner inputs, Query.Select select, Aliases aliases) {
        this.planning = planning;
        this.select = select;
        this.aliases = aliases;
        this.written = WrittenWindow.among(select.groupBy());
        this.grid = written != null && written.form().isOnGrid() ? QueryWindow.of(written, planning.limits()) : null;

        From from = select.from();
        if (select.joins().isEmpty() && from.origin() instanceof From.Reconciliation reconciliation) {
            reconciled = inputs.reconcile(from, reconciliation);
            source = reconciled.rows();
        } else {
            source = inputs.plan(from);
        }
        analytics = new Analytics(planning.graph(), source, !select.joins().isEmpty());
        if (select.joins().isEmpty()) {
            bindWindow();
        } else if (written == null || grid != null) {
            join(inputs);
        } else {
            joinAround(written, inputs);
        }
        if (grid != null) {
            int cell = grid.isPlaced() ? grid.cell() : planning.graph().newCell("window");
            window = new WindowCells.OnGrid(grid.over(source).window(), cell, Gap.ANY, joinedByWindow);
        }
    }

    Scope scope() {
        return unmadeWindow == null ? source.scope() : RecordWindow.scopeAfter(source.scope());
    }

    boolean isLive() {
        return source.traits().live();
    }

    @Nullable
    Reconciled reconciled() {
        return reconciled;
    }

    /** The window, if it is a tumbling or hopping one, which a later step may yet have to place. */
    @Nullable
    QueryWindow grid() {
        return grid;
    }

    /** What a formula may use of these rows. Its window is where each row's is, or will be once a step has put it. */
    Clause clause() {
        return new Clause("WHERE", source.traits().timed(), window, reconciled, analytics);
    }

    Relation rows() {
        if (select.joins().isEmpty()) {
            source = analytics.apply();
        }
        makeWindow();
        return source;
    }

    private void join(InputPlanner inputs) {
        Formula condition = written == null ? null : written.written().filter();
        if (condition != null) {
            throw condition
                    .span()
                    .error(
                            ErrorCode.INVALID_QUERY,
                            "FILTER acts before the joins of a tumbling or hopping window, and cannot tell which input it is for.",
                            "Filter each input in a subquery, or the joined rows in WHERE.");
        }
        JoinPlanner joins = new JoinPlanner(planning, aliases, grid);
        for (JoinClause join : select.joins()) {
            source = joins.join(source, join, inputs.plan(join.right()));
        }
        joinedByWindow = joins.joinedByWindow();
    }

    /** Puts the window after the last join that must come before it. */
    private void joinAround(WrittenWindow around, InputPlanner inputs) {
        List<JoinClause> clauses = select.joins();
        List<Relation> rights = new ArrayList<>();
        int before = 0;
        for (JoinClause join : clauses) {
            Relation right = inputs.plan(join.right());
            rights.add(right);
            before = RecordWindow.precedes(around, join, right) ? before : rights.size();
        }
        JoinPlanner joins = new JoinPlanner(planning, aliases, null);
        for (int index = 0; index < before; index++) {
            source = joins.join(source, clauses.get(index), rights.get(index));
        }
        bindWindow();
        WindowCells.Tagged cells = requireNonNull(unmadeWindow).cells();
        makeWindow();
        for (int index = before; index < clauses.size(); index++) {
            source = joins.join(source, clauses.get(index), rights.get(index));
            CombiningNode join = (CombiningNode) source.node();
            cells = cells.renumbered(cell -> join.lift(Join.LEFT, cell));
        }
        window = cells;
    }

    private void bindWindow() {
        if (written == null) {
            return;
        }
        Clause clause = new Clause("a window", source.traits().timed(), null, reconciled, analytics);
        Binder binder = planning.binder(source.scope(), clause, aliases);
        Formula condition = written.written().filter();
        filter = condition == null ? null : binder.term(condition);
        if (grid == null) {
            unmadeWindow = new RecordWindow(planning.graph(), written, source, binder);
            window = unmadeWindow.cells();
        }
    }

    private void makeWindow() {
        if (filter != null) {
            source = source.after(RowNode.filter(source.edge(), filter));
            filter = null;
        }
        if (unmadeWindow != null) {
            source = unmadeWindow.apply(source);
            unmadeWindow = null;
        }
    }
}
