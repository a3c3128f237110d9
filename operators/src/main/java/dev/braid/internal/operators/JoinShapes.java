package dev.braid.internal.operators;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.CellChoice;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.operators.join.JoinShape;
import java.util.ArrayList;
import java.util.List;

/**
 * Spares a join from building rows only for the next step to take them apart. Where all that reads a join is a select
 * that computes nothing, the join builds the selected cells itself, and the select passes them on.
 */
final class JoinShapes {
    private JoinShapes() {}

    static JoinShape of(Plan plan, Step join) {
        int leftWidth = plan.steps().get(join.inputs().get(Join.LEFT).step()).width();
        int rightWidth = plan.steps().get(join.inputs().get(Join.RIGHT).step()).width();
        JoinShape whole = new JoinShape(leftWidth, rightWidth);
        List<Step> readers = readers(plan, join);
        if (readers.size() != 1 || !(readers.get(0).operation() instanceof Operation.Project select)) {
            return whole;
        }
        List<CellChoice> selected = new ArrayList<>();
        for (Term term : select.cells()) {
            if (!(Evaluators.compile(term.expression()) instanceof CellChoice cell)
                    || !cell.isWithin(leftWidth + rightWidth)) {
                return whole;
            }
            selected.add(cell);
        }
        return new JoinShape(leftWidth, rightWidth, selected, areStampsRead(plan, readers.get(0)));
    }

    /** Whether anything looks at the stamps of the step's rows. */
    static boolean areStampsRead(Plan plan, Step step) {
        List<Step> readers = readers(plan, step);
        for (Step reader : readers) {
            if (!(reader.operation() instanceof Operation.Write write) || write.readsOrigins()) {
                return true;
            }
        }
        return readers.isEmpty();
    }

    /** Whether the join before this select has already done its work. */
    static boolean isDoneByJoin(Plan plan, Step select) {
        Step before = plan.steps().get(select.inputs().get(0).step());
        return before.operation() instanceof Join && of(plan, before).selected() != null;
    }

    @SuppressWarnings("ReferenceEquality") // Two steps can be equal and yet be two.
    private static List<Step> readers(Plan plan, Step step) {
        List<Step> readers = new ArrayList<>();
        for (Step candidate : plan.steps()) {
            for (Input input : candidate.inputs()) {
                if (plan.steps().get(input.step()) == step) {
                    readers.add(candidate);
                }
            }
        }
        return readers;
    }
}
