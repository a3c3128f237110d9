package dev.braid.internal.runtime.shape;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Works out what the cells of a step's rows hold, from those of its inputs. */
final class Cells {
    private Cells() {}

    /** A source that Java code decodes has that code's cells, not its fields. */
    static List<Cell> of(Step step, List<List<Cell>> inputs, boolean isDecoded) {
        List<Cell> cells = new ArrayList<>();
        Operation operation = step.operation();
        String maker = operation instanceof Operation.Custom ? operation.kind() : step.name();
        if (operation instanceof Scan scan) {
            cells.addAll(isDecoded ? List.of() : read(step.name(), scan));
        } else if (operation instanceof Operation.Project project) {
            project.cells().forEach(term -> cells.add(computed(term, inputs.get(0))));
        } else if (operation instanceof Operation.Union) {
            for (int slot = 0; slot < step.width(); slot++) {
                int same = slot;
                cells.add(
                        Cell.oneOf(inputs.stream().map(input -> input.get(same)).toList()));
            }
        } else if (operation instanceof Join || operation instanceof JoinsInWindows) {
            cells.addAll(sideBySide(inputs));
        } else if (operation instanceof Reconcile reconcile) {
            maker = digestOf(reconcile, inputs);
        } else if (inputs.size() == 1 && !(operation instanceof Operation.Custom)) {
            cells.addAll(inputs.get(0));
            cells.addAll(calculated(step, inputs.get(0)));
        }
        for (int added = 0; cells.size() < step.width(); added++) {
            cells.add(new Cell(Digests.of(List.of(maker, added)), "what " + step.name() + " gives"));
        }
        return List.copyOf(cells.subList(0, step.width()));
    }

    static List<Cell> sideBySide(List<List<Cell>> inputs) {
        List<Cell> cells = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            for (Cell cell : inputs.get(input)) {
                cells.add(cell.through(input));
            }
        }
        return cells;
    }

    private static List<Cell> read(String source, Scan scan) {
        String recordId = Digests.of(List.of("record", source));
        List<Cell> cells = new ArrayList<>();
        for (Scan.Field field : scan.fields()) {
            boolean isPlain = !field.metadata() && field.declaration() == null;
            cells.add(new Cell(
                    Digests.of(Arrays.asList(source, field.name(), field.metadata(), field.declaredType())),
                    source + "." + field.name(),
                    isPlain ? new Cell.Member(recordId, field.name()) : null));
        }
        if (scan.wholeRecord()) {
            cells.add(new Cell(recordId, source + ".*"));
        }
        return cells;
    }

    private static Cell computed(Term term, List<Cell> input) {
        return term.expression() instanceof Expression.Column column
                ? input.get(column.slot())
                : new Cell(Digests.of(term, input), term.text());
    }

    /** A reconciliation's cells count as the same only if it and all its inputs' cells are. */
    private static String digestOf(Reconcile reconcile, List<List<Cell>> inputs) {
        List<String> parts = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            parts.add(Digests.of(reconcile.sides().get(input), inputs.get(input)));
            inputs.get(input).forEach(cell -> parts.add(cell.id()));
        }
        reconcile.comparisons().forEach(comparison -> parts.add(comparison.name()));
        return Digests.of(parts);
    }

    /** The results of calls, which follow the input's cells. */
    private static List<Cell> calculated(Step step, List<Cell> input) {
        List<?> calls = List.of();
        if (step.operation() instanceof Operation.WindowTotals totals) {
            calls = totals.calls();
        } else if (step.operation() instanceof Operation.Unnest unnest) {
            calls = List.of(unnest);
        }
        return calls.stream()
                .map(call -> new Cell(Digests.of(call, input), "what " + step.name() + " gives"))
                .toList();
    }
}
