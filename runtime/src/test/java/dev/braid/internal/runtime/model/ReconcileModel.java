package dev.braid.internal.runtime.model;

import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The meaning of {@code RECONCILE}, for whole-number values and tolerances. */
final class ReconcileModel {
    private record Member(int input, Fact fact, List<String> key) {}

    private final Reconcile reconcile;
    private final int[] widths;
    private final Answer answer;
    private final boolean timeBound;

    ReconcileModel(Reconcile reconcile, int[] widths, Answer answer) {
        this.reconcile = reconcile;
        this.widths = widths;
        this.answer = answer;
        this.timeBound = reconcile.withinNanos() != Times.END;
    }

    void run(List<List<Fact>> inputs) {
        List<Member> rest = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            Reconcile.Side side = reconcile.sides().get(input);
            for (Fact fact : timeBound ? answer.inTimeOrder(input, inputs.get(input)) : inputs.get(input)) {
                if (Meaning.anyFails(side.key(), fact)
                        || Meaning.anyFails(Meaning.arguments(side.aggregates()), fact)) {
                    answer.count(input, Outcome.FAILED);
                } else {
                    rest.add(new Member(input, fact, Meaning.key(side.key(), fact)));
                }
            }
        }
        if (timeBound) {
            rest.sort(Comparator.comparing(Member::fact, Meaning.BY_TIME));
        }
        while (!rest.isEmpty()) {
            Member opener = rest.get(0);
            List<Member> group = opener.key().contains(null)
                    ? List.of(opener)
                    : rest.stream().filter(member -> joins(member, opener)).toList();
            rest.removeAll(group);
            close(opener, group);
        }
    }

    private boolean joins(Member member, Member opener) {
        return member.key().equals(opener.key())
                && (!timeBound || member.fact().time() - opener.fact().time() <= reconcile.withinNanos());
    }

    private void close(Member opener, List<Member> group) {
        List<Integer> present =
                group.stream().map(Member::input).distinct().sorted().toList();
        boolean hasKey = !opener.key().contains(null);
        boolean complete = present.size() == widths.length;
        boolean duplicated = false;
        List<Object> cells = new ArrayList<>();
        for (int input = 0; input < widths.length; input++) {
            Reconcile.Side side = reconcile.sides().get(input);
            List<Fact> facts = factsOf(input, group);
            cells.addAll(Meaning.cellsOrNulls(facts.isEmpty() ? null : kept(facts), widths[input]));
            cells.add((long) facts.size());
            side.aggregates().forEach(call -> cells.add(Meaning.aggregate(call, facts)));
            for (int index = 0; index < facts.size(); index++) {
                boolean surplus = index > 0 && !side.many();
                duplicated |= surplus;
                Outcome outcome = complete ? Outcome.MATCHED : Outcome.UNMATCHED;
                answer.count(input, !hasKey ? Outcome.NO_KEY : surplus ? Outcome.DUPLICATE : outcome);
            }
        }
        Fact row = new Fact(timeBound ? opener.fact().time() : Row.NO_TIME, false, cells);
        List<String> differences = reconcile.comparisons().stream()
                .filter(comparison -> differ(comparison, present, row))
                .map(Reconcile.Comparison::name)
                .toList();
        String status = status(hasKey, duplicated, complete, differences);
        answer.rows()
                .add(row.with(spelledKey(present.get(0), group)).with(status).with(differences));
    }

    private static String status(boolean hasKey, boolean duplicated, boolean complete, List<String> differences) {
        if (!hasKey) {
            return "no_key";
        }
        if (duplicated) {
            return "duplicate";
        }
        if (!complete) {
            return "missing";
        }
        return differences.isEmpty() ? "matched" : "mismatch";
    }

    private static boolean differ(Reconcile.Comparison comparison, List<Integer> present, Fact row) {
        long tolerance = comparison.tolerance() == null ? 0 : (Long) comparison.tolerance();
        for (int one : present) {
            for (int other : present) {
                Long first = (Long) Meaning.evaluate(comparison.values().get(one), row);
                Long second = (Long) Meaning.evaluate(comparison.values().get(other), row);
                if ((first == null || second == null) ? !Objects.equals(first, second) : first - second > tolerance) {
                    return true;
                }
            }
        }
        return false;
    }

    private Object spelledKey(int input, List<Member> group) {
        Fact kept = kept(factsOf(input, group));
        List<Object> parts = reconcile.sides().get(input).key().stream()
                .map(part -> Meaning.evaluate(part, kept))
                .toList();
        return parts.size() == 1 ? parts.get(0) : parts;
    }

    private static List<Fact> factsOf(int input, List<Member> group) {
        return group.stream()
                .filter(member -> member.input() == input)
                .map(Member::fact)
                .toList();
    }

    private Fact kept(List<Fact> facts) {
        return facts.get(reconcile.keepLast() ? facts.size() - 1 : 0);
    }
}
