package dev.braid.internal.runtime.model;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The meaning of windows, aggregates and sorting. */
final class GroupModel {
    private GroupModel() {}

    static void windows(Operation.Windows windows, List<Fact> facts, Answer answer) {
        Windowing windowing = new Windowing(windows.window(), Windowing.BY_TIME);
        List<Fact> placed = answer.inWindows(0, facts, windowing);
        placed.forEach(fact -> answer.count(0, Outcome.PASSED));
        Meaning.byWindow(placed, windowing)
                .forEach((end, members) -> members.forEach(fact -> answer.rows().add(fact.with(end))));
    }

    static void aggregate(Operation.Aggregate aggregate, List<Fact> facts, int width, Answer answer) {
        Windowing windowing = aggregate.windowing();
        List<Term> terms = new ArrayList<>(aggregate.key());
        terms.addAll(Meaning.arguments(aggregate.calls()));
        List<Fact> taken = FlowModel.withoutFailures(
                terms, windowing == null ? facts : answer.inWindows(0, facts, windowing), answer);
        taken.sort(Meaning.BY_TIME);
        taken.forEach(fact -> answer.count(0, Outcome.PASSED));
        if (windowing != null) {
            Meaning.byWindow(taken, windowing).forEach((end, members) -> {
                for (List<Fact> group : groups(aggregate, members)) {
                    answer.rows().add(summary(aggregate, group, width, end - 1).with(end));
                }
            });
        } else {
            for (List<Fact> group : aggregate.key().isEmpty() ? List.of(taken) : groups(aggregate, taken)) {
                answer.rows().add(summary(aggregate, group, width, Row.NO_TIME));
            }
        }
    }

    static void sort(Operation.Sort sort, List<Fact> facts, Answer answer) {
        List<Fact> ordered = FlowModel.withoutFailures(
                sort.keys().stream().map(Operation.Sort.Key::value).toList(), facts, answer);
        // A LIMIT alone leaves a whole input in its own order.
        if (!sort.keys().isEmpty() || sort.windowing() != null) {
            ordered.sort(Meaning.BY_TIME);
        }
        // Sorting is stable, so the key that matters most goes last.
        for (int index = sort.keys().size() - 1; index >= 0; index--) {
            Operation.Sort.Key key = sort.keys().get(index);
            Comparator<Long> direction = key.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
            ordered.sort(Comparator.comparing(
                    fact -> (Long) Meaning.evaluate(key.value(), fact),
                    key.nullsFirst() ? Comparator.nullsFirst(direction) : Comparator.nullsLast(direction)));
        }
        Collection<List<Fact>> parts = sort.windowing() == null
                ? List.of(ordered)
                : Meaning.byWindow(ordered, sort.windowing()).values();
        parts.forEach(part -> FlowModel.limit(sort.limit(), part, answer));
    }

    private static Collection<List<Fact>> groups(Operation.Aggregate aggregate, List<Fact> facts) {
        Map<List<String>, List<Fact>> groups = new LinkedHashMap<>();
        for (Fact fact : facts) {
            groups.computeIfAbsent(Meaning.key(aggregate.key(), fact), key -> new ArrayList<>())
                    .add(fact);
        }
        return groups.values();
    }

    private static Fact summary(Operation.Aggregate aggregate, List<Fact> group, int width, long time) {
        List<Object> cells = new ArrayList<>(Meaning.cellsOrNulls(group.isEmpty() ? null : group.get(0), width));
        aggregate.calls().forEach(call -> cells.add(Meaning.aggregate(call, group)));
        return new Fact(time, false, cells);
    }
}
