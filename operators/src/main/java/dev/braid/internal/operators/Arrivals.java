package dev.braid.internal.operators;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import java.util.BitSet;

/** What a plan tells about how rows will arrive. */
final class Arrivals {
    private Arrivals() {}

    /** Whether the step's rows, late ones apart, are known never to go back in time. */
    static boolean areInTimeOrder(Plan plan, int stepIndex) {
        Step step = plan.steps().get(stepIndex);
        Operation operation = step.operation();
        if (operation instanceof Scan scan) {
            return scan.time() != null && scan.time().waitNanos() == 0;
        }
        if (operation instanceof Operation.Filter
                || operation instanceof Operation.Project
                || (operation instanceof Operation.Custom && step.inputs().size() == 1)
                || operation instanceof Operation.Deduplicate) {
            return areInTimeOrder(plan, step.inputs().get(0).step());
        }
        return (operation instanceof Operation.Union union && union.ordered())
                || (operation instanceof Join join && join.pairing() instanceof Pairing.Closest);
    }

    /** Whether the step's rows have the times at which they came from one source, and are still in that order. */
    static boolean areAsTheyArrived(Plan plan, int stepIndex) {
        Step step = plan.steps().get(stepIndex);
        Operation operation = step.operation();
        if (operation instanceof Scan scan) {
            return scan.live() && scan.time() == null;
        }
        boolean keepsOrder = operation instanceof Operation.Filter
                || operation instanceof Operation.Project
                || operation instanceof Operation.Deduplicate
                || operation instanceof Operation.Analytic;
        return keepsOrder && areAsTheyArrived(plan, step.inputs().get(0).step());
    }

    /** Whether the step gives all of each window's rows at once, and keeps its time at the start of the next to come. */
    static boolean areWholeWindows(Plan plan, int stepIndex) {
        Step step = plan.steps().get(stepIndex);
        Operation operation = step.operation();
        if (operation instanceof Join join) {
            return join.pairing() instanceof Pairing.Table table
                    ? areWholeWindows(
                            plan, step.inputs().get(1 - table.tableInput()).step())
                    : join.pairing() instanceof Pairing.SameWindow || join.pairing() instanceof Pairing.TablePerWindow;
        }
        if (operation instanceof Operation.Filter
                || operation instanceof Operation.Project
                || operation instanceof Operation.Deduplicate) {
            return areWholeWindows(plan, step.inputs().get(0).step());
        }
        return operation instanceof Operation.Windows;
    }

    /** Whether any of the step's rows come from a live source. */
    static boolean areLive(Plan plan, Step step) {
        BitSet upstream = plan.upstreamOf(step.inputs());
        return upstream.stream()
                .anyMatch(index -> plan.steps().get(index).operation() instanceof Scan scan && scan.live());
    }
}
