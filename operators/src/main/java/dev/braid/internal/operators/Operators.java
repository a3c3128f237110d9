package dev.braid.internal.operators;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.analytic.AnalyticOperator;
import dev.braid.internal.operators.analytic.HitsOperator;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.flow.DeduplicateOperator;
import dev.braid.internal.operators.flow.FilterOperator;
import dev.braid.internal.operators.flow.LimitOperator;
import dev.braid.internal.operators.flow.ProjectOperator;
import dev.braid.internal.operators.flow.UnionOperator;
import dev.braid.internal.operators.flow.UnnestOperator;
import dev.braid.internal.operators.group.AggregateOperator;
import dev.braid.internal.operators.group.SortOperator;
import dev.braid.internal.operators.group.WindowTotalsOperator;
import dev.braid.internal.operators.group.WindowsOperator;
import dev.braid.internal.operators.join.Joins;
import dev.braid.internal.operators.join.JoinsInWindowsOperator;
import dev.braid.internal.operators.reconcile.ReconcileOperator;
import dev.braid.internal.operators.support.AggregateCalls;
import dev.braid.internal.operators.support.InTimeOrder;
import dev.braid.internal.operators.support.WholeWindows;
import dev.braid.internal.operators.table.ChangingNewestOperator;
import dev.braid.internal.operators.table.LastRowsOperator;
import dev.braid.internal.operators.table.NewestOperator;
import dev.braid.internal.operators.window.RecordWindowOperators;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the operator for a step of a plan. Every runtime uses this, so each operator exists once. */
public final class Operators implements Operation.Visitor<Operator> {
    private final Plan plan;
    private final Step step;
    private final Context context;
    private final int[] widths;
    private final BitSet changingTables = new BitSet();
    private final boolean presort;

    private Operators(Plan plan, Step step, Context context) {
        this.plan = plan;
        this.step = step;
        this.context = context;
        this.widths = new int[step.inputs().size()];
        boolean ordered = true;
        for (int input = 0; input < widths.length; input++) {
            int from = step.inputs().get(input).step();
            widths[input] = plan.steps().get(from).width();
            changingTables.set(input, plan.isChangingTable(from));
            ordered &= Arrivals.areInTimeOrder(plan, from);
        }
        // Sorting delays rows, which nobody can see unless an input is live.
        this.presort = !ordered && !Arrivals.areLive(plan, step);
    }

    /** The step must be neither a source nor a sink, which are the runtime's own. */
    public static Operator create(Plan plan, Step step, Context context) {
        return step.operation().accept(new Operators(plan, step, context));
    }

    @Override
    public Operator filter(Operation.Filter filter) {
        return new FilterOperator(filter, context);
    }

    @Override
    public Operator project(Operation.Project project) {
        if (JoinShapes.isDoneByJoin(plan, step)) {
            return (input, row) -> {
                context.count(input, Outcome.PASSED);
                context.emit(row);
            };
        }
        return new ProjectOperator(project, context);
    }

    @Override
    public Operator unnest(Operation.Unnest unnest) {
        return new UnnestOperator(unnest, context);
    }

    @Override
    public Operator union(Operation.Union union) {
        boolean stamped = JoinShapes.areStampsRead(plan, step);
        return inTimeOrderIf(union.ordered(), () -> new UnionOperator(union, stamped, context));
    }

    @Override
    public Operator deduplicate(Operation.Deduplicate deduplicate) {
        return new DeduplicateOperator(deduplicate, context);
    }

    @Override
    public Operator newest(Operation.Newest newest) {
        return newest.changing() ? new ChangingNewestOperator(newest, context) : new NewestOperator(newest, context);
    }

    @Override
    public Operator lastRows(Operation.LastRows lastRows) {
        return new LastRowsOperator(lastRows, context);
    }

    @Override
    public Operator join(Join join) {
        Operator operator = Joins.create(join, JoinShapes.of(plan, step), presort, !changingTables.isEmpty(), context);
        if (join.pairing() instanceof Pairing.TablePerWindow table) {
            return promptly(operator, table.windowing());
        }
        return join.pairing() instanceof Pairing.SameWindow same ? promptly(operator, same.windowing()) : operator;
    }

    @Override
    public Operator joinsInWindows(JoinsInWindows joins) {
        return new JoinsInWindowsOperator(joins, widths, changingTables, context);
    }

    @Override
    public Operator analytic(Operation.Analytic analytic) {
        return inTimeOrderIf(analytic.timed() && !isAsItArrived(), () -> new AnalyticOperator(analytic, context));
    }

    @Override
    public Operator windows(Operation.Windows windows) {
        return new WindowsOperator(windows, widths[0], context);
    }

    @Override
    public Operator recordWindows(Operation.RecordWindows windows) {
        // The others must also have seen what falls due before each row.
        boolean goesByOrderAlone =
                windows.rule() instanceof WindowRule.Count || windows.rule() instanceof WindowRule.State;
        return inTimeOrderIf(
                windows.timed() && !(goesByOrderAlone && isAsItArrived()),
                () -> RecordWindowOperators.create(windows, context));
    }

    @Override
    public Operator aggregate(Operation.Aggregate aggregate) {
        Supplier<Operator> maker = () -> new AggregateOperator(aggregate, widths[0], context);
        if (aggregate.windowing() == null && AggregateCalls.dependOnOrder(aggregate.calls())) {
            return InTimeOrder.whole(context, maker);
        }
        // The rows of a tagged window come together, and in order.
        boolean onGrid = aggregate.windowing() != null && !aggregate.windowing().tagged();
        return promptly(inTimeOrderIf(onGrid, maker), aggregate.windowing());
    }

    @Override
    public Operator sort(Operation.Sort sort) {
        return promptly(new SortOperator(sort, context), sort.windowing());
    }

    @Override
    public Operator hits(Operation.Hits hits) {
        return new HitsOperator(hits, context);
    }

    @Override
    public Operator windowTotals(Operation.WindowTotals totals) {
        return new WindowTotalsOperator(totals, context);
    }

    @Override
    public Operator limit(Operation.Limit limit) {
        return new LimitOperator(limit, context);
    }

    @Override
    public Operator reconcile(Reconcile reconcile) {
        return inTimeOrderIf(
                presort && reconcile.withinNanos() != Times.END,
                () -> new ReconcileOperator(reconcile, widths, context));
    }

    @Override
    public Operator custom(Operation.Custom custom) {
        return context.code().operator(step.name(), context);
    }

    @Override
    public Operator scan(Scan scan) {
        throw notAnOperator(scan);
    }

    @Override
    public Operator rejects(Operation.Rejects rejects) {
        throw notAnOperator(rejects);
    }

    @Override
    public Operator write(Operation.Write write) {
        throw notAnOperator(write);
    }

    /** If so, waiting for the clock to pass each row would only delay it. */
    private boolean isAsItArrived() {
        return Arrivals.areAsTheyArrived(plan, step.inputs().get(0).step());
    }

    /** Lets a step close a window as soon as the earlier step that placed its rows has. */
    private Operator promptly(Operator operator, @Nullable Windowing windowing) {
        boolean wouldLag = windowing != null
                && windowing.slot() != Windowing.BY_TIME
                && windowing.window().hopNanos() < windowing.window().sizeNanos()
                && Arrivals.areWholeWindows(plan, step.inputs().get(0).step());
        return windowing != null && wouldLag ? new WholeWindows(operator, windowing.window()) : operator;
    }

    private Operator inTimeOrderIf(boolean needed, Supplier<Operator> maker) {
        return needed ? InTimeOrder.streaming(context, widths.length, maker) : maker.get();
    }

    private static IllegalArgumentException notAnOperator(Operation operation) {
        return new IllegalArgumentException("a " + operation.kind() + " step has no operator");
    }
}
