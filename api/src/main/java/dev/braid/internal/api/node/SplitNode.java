package dev.braid.internal.api.node;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.record.Untyped;
import dev.braid.internal.api.step.RowStep;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends each record to the first branch whose test holds. */
public final class SplitNode extends Node {

    /** The records of one branch. */
    public static final class Branch extends Node {
        private final String alias;
        private final Untyped.Condition test;

        public Branch(SplitNode split, String alias, Untyped.Condition test) {
            super(List.of(split), null);
            this.alias = alias;
            this.test = test;
        }

        @Override
        Planned plan(Planner planner, List<Planned> plannedInputs) {
            return requireNonNull(planner.splits.get(inputs.get(0))).addBranch(this, planner, plannedInputs.get(0));
        }
    }

    /** One job's split, to which its branches are added as they are planned. */
    static final class Router implements RowStep.Change {
        private final String name;
        private final Carriers carriers;
        private final List<Untyped.Condition> tests = new ArrayList<>();
        private int chosen;

        private Router(String name, Carriers carriers) {
            this.name = name;
            this.carriers = carriers;
        }

        @Override
        public @Nullable Row apply(Row row) {
            Object key = carriers.key(row);
            Object value = carriers.value(row);
            for (chosen = 0; chosen < tests.size(); chosen++) {
                if (tests.get(chosen).holds(key, value)) {
                    return row;
                }
            }
            return null;
        }

        private Planned addBranch(Branch branch, Planner planner, Planned split) {
            int index = tests.size();
            tests.add(branch.test);
            String step = planner.knowAs(branch, planner.helperName(name, branch.alias));
            planner.code.operators().put(step, context -> (input, row) -> {
                // The split has given the record its outcome, and no branch loses it by not being the chosen one.
                context.count(input, Outcome.PASSED);
                if (chosen == index) {
                    context.emit(row);
                }
            });
            Operation operation = new Operation.Custom("branch", "passes the records that were sent its way", true);
            return new Planned(
                    planner.add(step, operation, List.of(split), Cells.WIDTH), branch.alias, split.traits(), branch);
        }
    }

    public SplitNode(Node input, @Nullable String name) {
        super(List.of(input), name);
    }

    @Override
    Planned plan(Planner planner, List<Planned> plannedInputs) {
        Planned input = plannedInputs.get(0);
        String name = planner.name(this, "split");
        Router router = new Router(name, planner.carriers);
        planner.splits.put(this, router);
        Operation.Custom operation =
                new Operation.Custom("split", "sends each record to the first branch whose test holds", false);
        return input.as(this, planner.add(this, name, operation, input, Cells.WIDTH, router));
    }
}
