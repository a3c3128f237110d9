package dev.braid.internal.flink.plan;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Works out how each step of a plan can be spread without changing its rows. */
final class Spreads {
    private Spreads() {}

    static List<Spread> of(Plan plan) {
        BitSet inOrder = whoseOrderMatters(plan);
        List<Spread> spreads = new ArrayList<>();
        for (Step step : plan.steps()) {
            spreads.add(of(step, inOrder.get(spreads.size())));
        }
        return spreads;
    }

    private static Spread of(Step step, boolean orderMatters) {
        Operation operation = step.operation();
        if (operation instanceof Scan scan) {
            // The lanes of a live source have no order among themselves to keep.
            boolean inOrder = orderMatters && !scan.live();
            return new Spread(
                    scan.isLookedUp() ? Spread.Kind.WITH_JOIN : inOrder ? Spread.Kind.IN_ORDER : Spread.Kind.BY_LANE);
        }
        if (operation instanceof Operation.Write) {
            return new Spread(Spread.Kind.SINK);
        }
        if (keepsNothing(operation) && step.inputs().size() == 1) {
            return new Spread(Spread.Kind.WITH_INPUT);
        }
        if (operation instanceof Operation.Sort || operation.equals(new Operation.Union(true))) {
            return new Spread(Spread.Kind.IN_ORDER);
        }
        List<String> key = keyOf(operation);
        if (key.isEmpty() && !keepsNothing(operation)) {
            return new Spread(Spread.Kind.KEYLESS);
        }
        if (orderMatters) {
            return new Spread(Spread.Kind.IN_ORDER);
        }
        return key.isEmpty()
                ? new Spread(Spread.Kind.ANYWHERE)
                : new Spread(Spread.Kind.BY_KEY, String.join(", ", key));
    }

    private static boolean keepsNothing(Operation operation) {
        return operation instanceof Operation.Filter
                || operation instanceof Operation.Project
                || operation instanceof Operation.Unnest
                || operation instanceof Operation.Custom
                || operation.equals(new Operation.Union(false));
    }

    private static List<String> keyOf(Operation operation) {
        if (operation instanceof Operation.WindowTotals
                || (operation instanceof Operation.Aggregate aggregate
                        && aggregate.key().isEmpty()
                        && aggregate.windowing() != null
                        && aggregate.windowing().tagged())) {
            return List.of("window");
        }
        return keyTerms(operation).stream().map(Term::text).toList();
    }

    private static List<Term> keyTerms(Operation operation) {
        if (operation instanceof Join join) {
            return join.pairing() instanceof Pairing.TablePerWindow ? List.of() : join.leftKey();
        } else if (operation instanceof JoinsInWindows joins) {
            return joins.rule().key();
        } else if (operation instanceof Reconcile reconcile) {
            return reconcile.sides().get(0).key();
        } else if (operation instanceof Operation.Deduplicate deduplicate) {
            return deduplicate.key();
        } else if (operation instanceof Operation.Newest newest) {
            return newest.key();
        } else if (operation instanceof Operation.Analytic analytic) {
            return analytic.key();
        } else if (operation instanceof Operation.RecordWindows windows) {
            return windows.rule().key();
        } else if (operation instanceof Operation.Aggregate aggregate) {
            return aggregate.key();
        }
        return List.of();
    }

    /** The steps whose rows must leave in one order, across all keys, for some later step to give the right rows. */
    private static BitSet whoseOrderMatters(Plan plan) {
        BitSet matters = new BitSet();
        for (int index = plan.steps().size() - 1; index >= 0; index--) {
            Step step = plan.steps().get(index);
            if (goesByArrival(step.operation()) || (matters.get(index) && !makesItsOwnOrder(step.operation()))) {
                step.inputs().forEach(input -> matters.set(input.step()));
            }
        }
        return matters;
    }

    private static boolean goesByArrival(Operation operation) {
        return operation instanceof Operation.Limit
                || operation instanceof Operation.Hits
                || operation instanceof Operation.LastRows
                || operation instanceof Operation.Deduplicate
                || (operation instanceof Operation.Newest newest && newest.changing())
                || (operation instanceof Operation.Analytic analytic && !analytic.timed())
                || (operation instanceof Operation.RecordWindows windows && !windows.timed());
    }

    private static boolean makesItsOwnOrder(Operation operation) {
        return operation instanceof Operation.Sort
                || operation.equals(new Operation.Union(true))
                || (operation instanceof Operation.Analytic analytic && analytic.timed())
                || (operation instanceof Join join && join.pairing() instanceof Pairing.Closest);
    }
}
