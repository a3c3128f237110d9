package dev.braid.internal.runtime.shape;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Digests of what stands before and after a step. Any of it may change, but it tells apart two steps of one shape,
 * whose numbers change with the order of a script's queries. It goes by wording, since cells' ids follow those numbers.
 */
final class Surroundings {
    private Surroundings() {}

    /** The filters before it, the filters and projections after it, and its sinks. */
    static List<String> of(Plan plan, int index) {
        List<String> before = new ArrayList<>();
        plan.upstreamOf(plan.steps().get(index).inputs()).stream().forEach(earlier -> {
            if (plan.steps().get(earlier).operation() instanceof Operation.Filter filter) {
                before.add(filter.condition().text());
            }
        });
        List<String> after = new ArrayList<>();
        List<String> sinks = new ArrayList<>();
        for (Step step : downstreamOf(plan, index)) {
            if (step.operation() instanceof Operation.Filter filter) {
                after.add(filter.condition().text());
            } else if (step.operation() instanceof Operation.Project project) {
                project.cells().forEach(cell -> after.add(cell.text()));
            } else if (step.operation() instanceof Operation.Write) {
                sinks.add(step.name());
            }
        }
        return List.of(Digests.of(before), Digests.of(after), Digests.of(sinks));
    }

    private static List<Step> downstreamOf(Plan plan, int first) {
        BitSet reached = new BitSet();
        reached.set(first);
        List<Step> steps = new ArrayList<>();
        for (int index = first + 1; index < plan.steps().size(); index++) {
            Step step = plan.steps().get(index);
            if (step.inputs().stream().anyMatch(input -> reached.get(input.step()))) {
                reached.set(index);
                steps.add(step);
            }
        }
        return steps;
    }
}
