package dev.braid.internal.api.node;

import static dev.braid.internal.api.record.Untyped.cast;
import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.record.Untyped;
import dev.braid.internal.api.step.Keeper;
import dev.braid.internal.api.step.Rewriter;
import dev.braid.internal.api.step.RowStep;
import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.sql.relation.Traits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record for each key of two streams, which says how they agree. */
public final class ReconcileNode extends Node {
    /** Makes the value for one key. */
    public interface Maker extends Serializable {
        Object make(
                String status,
                @Nullable Object left,
                @Nullable Object right,
                long leftCount,
                long rightCount,
                List<String> differences);
    }

    /**
     * Something on which the two sides should agree.
     *
     * @param summed whether it is added up over all of a side's records for the key
     */
    public record Item(
            String name,
            Untyped.Unary left,
            Untyped.Unary right,
            @Nullable Object tolerance,
            boolean summed) {}

    /** With {@code Times.END}, a key's group takes the whole input. */
    public record Rule(List<Item> items, boolean manyLeft, boolean manyRight, boolean keepLast, long withinNanos) {}

    private final Rule rule;
    private final Maker maker;
    private final int inputWidth;
    private final int sideWidth;

    public ReconcileNode(List<Node> inputs, Rule rule, Maker maker) {
        super(inputs, null);
        this.rule = rule;
        this.maker = maker;
        this.inputWidth = Cells.WIDTH + rule.items().size();
        this.sideWidth = inputWidth
                + 1
                + (int) rule.items().stream().filter(Item::summed).count();
    }

    @Override
    Planned plan(Planner planner, List<Planned> plannedInputs) {
        String name = planner.name(this, "reconcile");
        Planned both = plannedInputs.get(0).and(plannedInputs.get(1), true);
        if (rule.withinNanos() != Times.END) {
            Planned.requireTime(name, plannedInputs);
        } else if (both.traits().live()) {
            throw new BraidException(
                    ErrorCode.NEEDS_BOUND,
                    name + " would wait for the end of a live stream.",
                    "Say how long a key stays open, with Reconciliation.within.");
        } else {
            both = both.with(both.traits().withTiming(Traits.Timing.WHOLE_INPUT));
        }

        Keeper.Needs needs = new Keeper.Needs(Keeper.Extent.ALL, Keeper.Skipping.NULL_VALUES, Keeper.Match.KEY);
        List<Planned> sides = List.of(
                planner.keep(
                        this,
                        name,
                        plannedInputs.get(0),
                        needs.withFurther(rule.items().stream().map(Item::left).toList())),
                planner.keep(
                        this,
                        name,
                        plannedInputs.get(1),
                        needs.withFurther(rule.items().stream().map(Item::right).toList())));
        Planned groups = both.at(planner.add(name, operation(), sides, 2 * sideWidth + 3));

        Operation.Custom select = new Operation.Custom("select", "makes a record of each key", false);
        return groups.as(
                this,
                planner.add(this, planner.name("select"), select, groups, Cells.WIDTH, results(planner.carriers)));
    }

    private Reconcile operation() {
        List<AggregateCall> sums = new ArrayList<>();
        List<Reconcile.Comparison> comparisons = new ArrayList<>();
        for (Item item : rule.items()) {
            int slot = Cells.WIDTH + comparisons.size();
            if (item.summed()) {
                sums.add(new AggregateCall("sum", column(slot, item), false));
                slot = inputWidth + sums.size();
            }
            comparisons.add(new Reconcile.Comparison(
                    item.name(), List.of(column(slot, item), column(sideWidth + slot, item)), item.tolerance()));
        }
        List<Reconcile.Side> sides = List.of(
                new Reconcile.Side(Planner.key(), rule.manyLeft(), sums),
                new Reconcile.Side(Planner.key(), rule.manyRight(), sums));
        return new Reconcile(sides, comparisons, rule.keepLast(), rule.withinNanos());
    }

    private static Term column(int slot, Item item) {
        return new Term(new Expression.Column(slot), item.name());
    }

    private RowStep.Change results(Carriers carriers) {
        Rewriter rewriter = new Rewriter(carriers);
        int statusSlot = 2 * sideWidth + 1;
        return group -> {
            Object value = maker.make(
                    String.valueOf(group.value(statusSlot)),
                    carriers.value(group),
                    carriers.read(group, sideWidth, Cells.VALUE),
                    (Long) requireNonNull(group.value(inputWidth)),
                    (Long) requireNonNull(group.value(sideWidth + inputWidth)),
                    cast(group.value(statusSlot + 1)));
            return rewriter.withValue(group, group.isNull(Cells.VALUE) ? sideWidth : 0, value);
        };
    }
}
