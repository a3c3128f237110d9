package dev.braid.internal.runtime.model;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The meaning of a chain of joins under a window that records open and close: the windows, then nested loops. */
final class JoinsInWindowsModel {
    private static final int INPUT = Fact.WIDTH;

    /** A row of the chain so far, and the ids of its records. */
    private record Joined(List<Object> cells, List<Object> ids) {}

    private final JoinsInWindows operation;
    private final Answer answer;
    private final Set<Object> matched = new HashSet<>();
    private final Set<Object> failed = new HashSet<>();
    private final Set<Object> keyless = new HashSet<>();
    private final Set<Object> inSomeWindow = new HashSet<>();

    JoinsInWindowsModel(JoinsInWindows operation, Answer answer) {
        this.operation = operation;
        this.answer = answer;
    }

    /** Every input must be a source, and every stream have the same rule. */
    void run(List<List<Fact>> inputs) {
        List<Fact> merged = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            if (!operation.isTable(input)) {
                for (Fact fact : answer.inTimeOrder(input, inputs.get(input))) {
                    merged.add(fact.with(input));
                }
            }
        }
        RecordWindowModel windows =
                new RecordWindowModel(new Operation.RecordWindows(operation.rule(), true), new Answer(1));
        windows.run(merged);
        for (List<Fact> window : windows.windows()) {
            join(window, inputs);
        }
        for (int input = 0; input < inputs.size(); input++) {
            for (Fact fact : inputs.get(input)) {
                if (operation.isTable(input) || inSomeWindow.contains(fact.cell(Fact.ID))) {
                    answer.count(input, outcome(fact.cell(Fact.ID)));
                } else if (!fact.late()) {
                    answer.count(input, windows.outcomeOf(fact.with(input)));
                }
            }
        }
    }

    private void join(List<Fact> window, List<List<Fact>> inputs) {
        window.forEach(fact -> inSomeWindow.add(fact.cell(Fact.ID)));
        List<Joined> rows = side(0, window, inputs);
        for (int input = 1; input < inputs.size(); input++) {
            rows = join(
                    operation.joins().get(input - 1), rows, input * (Fact.WIDTH + 1) - 1, side(input, window, inputs));
        }
        Fact first = window.get(0);
        for (Joined row : rows) {
            if (row.ids().size() > 1) {
                matched.addAll(row.ids());
            }
            List<Object> cells = new ArrayList<>(row.cells());
            cells.addAll(first.cells().subList(INPUT + 1, first.cells().size()));
            answer.rows().add(new Fact(first.time(), false, cells));
        }
    }

    private List<Joined> side(int input, List<Fact> window, List<List<Fact>> inputs) {
        Stream<Fact> facts = operation.isTable(input)
                ? inputs.get(input).stream()
                : window.stream().filter(fact -> fact.cell(INPUT).equals(input));
        return facts.map(fact -> new Joined(fact.cells().subList(0, Fact.WIDTH), List.of(fact.cell(Fact.ID))))
                .toList();
    }

    private List<Joined> join(Join join, List<Joined> lefts, int leftWidth, List<Joined> rights) {
        Joined noLeft = new Joined(Collections.nCopies(leftWidth, null), List.of());
        Joined noRight = new Joined(Collections.nCopies(Fact.WIDTH, null), List.of());
        lefts.forEach(left -> key(join.leftKey(), left));
        rights.forEach(right -> key(join.rightKey(), right));
        List<Joined> rows = new ArrayList<>();
        if (join.type() == Join.Type.RIGHT) {
            for (Joined right : rights) {
                List<Joined> partners = lefts.stream()
                        .filter(left -> satisfy(join, left, right))
                        .toList();
                (partners.isEmpty() ? List.of(noLeft) : partners).forEach(left -> rows.add(pair(left, right)));
            }
            return rows;
        }
        for (Joined left : lefts) {
            List<Joined> partners =
                    rights.stream().filter(right -> satisfy(join, left, right)).toList();
            (partners.isEmpty() && join.type() != Join.Type.INNER ? List.of(noRight) : partners)
                    .forEach(right -> rows.add(pair(left, right)));
        }
        for (Joined right : rights) {
            if (join.type() == Join.Type.FULL && lefts.stream().noneMatch(left -> satisfy(join, left, right))) {
                rows.add(pair(noLeft, right));
            }
        }
        return rows;
    }

    private boolean satisfy(Join join, Joined left, Joined right) {
        List<String> key = key(join.leftKey(), left);
        if (key == null || !key.equals(key(join.rightKey(), right))) {
            return false;
        }
        Gap gap = JoinsInWindows.gapOf(join);
        if (!gap.equals(Gap.ANY)) {
            long difference =
                    (Long) right.cells().get(Fact.TIME) - (Long) left.cells().get(Fact.TIME);
            if (difference < gap.leastNanos() || difference > gap.mostNanos()) {
                return false;
            }
        }
        Joined pair = pair(left, right);
        try {
            return join.condition() == null || Meaning.holds(join.condition(), fact(pair));
        } catch (ArithmeticException e) {
            failed.addAll(pair.ids());
            return false;
        }
    }

    private List<String> key(List<Term> parts, Joined row) {
        // A key is read from its first part on, and no further than a null.
        List<String> key = new ArrayList<>();
        for (Term part : parts) {
            if (Meaning.anyFails(List.of(part), fact(row))) {
                failed.addAll(row.ids());
                return null;
            }
            key.addAll(Meaning.key(List.of(part), fact(row)));
            if (key.contains(null)) {
                keyless.addAll(row.ids());
                return null;
            }
        }
        return key;
    }

    private static Joined pair(Joined left, Joined right) {
        List<Object> cells = new ArrayList<>(left.cells());
        cells.addAll(right.cells());
        cells.add(true);
        return new Joined(
                cells, Stream.concat(left.ids().stream(), right.ids().stream()).toList());
    }

    private static Fact fact(Joined row) {
        return new Fact(Row.NO_TIME, false, row.cells());
    }

    private Outcome outcome(Object id) {
        if (matched.contains(id)) {
            return Outcome.MATCHED;
        }
        if (failed.contains(id)) {
            return Outcome.FAILED;
        }
        return keyless.contains(id) ? Outcome.NO_KEY : Outcome.UNMATCHED;
    }
}
