package dev.braid.internal.runtime.model;

import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.AnalyticCall;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.runtime.harness.Fact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The meaning of the analytic functions: each result is worked out afresh from all the key's earlier records. */
final class AnalyticModel {
    private AnalyticModel() {}

    static void run(Operation.Analytic analytic, List<Fact> facts, Answer answer) {
        Map<List<String>, List<Fact>> histories = new HashMap<>();
        for (Fact fact : analytic.timed() ? answer.inTimeOrder(0, facts) : facts) {
            if (Meaning.anyFails(analytic.key(), fact)
                    || analytic.calls().stream().anyMatch(call -> fails(call, fact))) {
                answer.count(0, Outcome.FAILED);
                continue;
            }
            List<Fact> history = histories.computeIfAbsent(Meaning.key(analytic.key(), fact), key -> new ArrayList<>());
            Fact row = fact;
            for (AnalyticCall call : analytic.calls()) {
                row = row.with(result(
                        call,
                        history.stream().filter(earlier -> sees(call, earlier)).toList(),
                        fact));
            }
            history.add(fact);
            answer.rows().add(row);
            answer.count(0, Outcome.PASSED);
        }
    }

    private static boolean fails(AnalyticCall call, Fact fact) {
        return (call.when() != null && Meaning.anyFails(List.of(call.when()), fact))
                || (sees(call, fact) && Meaning.anyFails(call.arguments(), fact));
    }

    private static boolean sees(AnalyticCall call, Fact fact) {
        return call.when() == null || Meaning.holds(call.when(), fact);
    }

    private static Object result(AnalyticCall call, List<Fact> earlier, Fact fact) {
        Term value = call.arguments().get(0);
        boolean seen = sees(call, fact);
        List<Fact> withOwn =
                seen ? Stream.concat(earlier.stream(), Stream.of(fact)).toList() : earlier;
        return switch (call.function()) {
            case ROW_NUMBER -> seen ? lengthOfLastRun(value, withOwn) : null;
            case LATEST -> back(value, withOwn, 1, true);
            case LAG -> back(value, earlier, call.distance(), call.ignoreNull());
            case HAD_CHANGED -> seen && call.arguments().stream().anyMatch(term -> changed(call, term, earlier, fact));
            case CHANGED_COL -> seen && changed(call, value, earlier, fact) ? Meaning.evaluate(value, fact) : null;
            default ->
                Meaning.aggregate(
                        new AggregateCall(call.function().aggregate(), value, false), lastRun(call, earlier, withOwn));
        };
    }

    private static Object back(Term term, List<Fact> facts, long distance, boolean ignoreNull) {
        List<Object> values = facts.stream()
                .map(fact -> Meaning.evaluate(term, fact))
                .filter(value -> value != null || !ignoreNull)
                .toList();
        return values.size() < distance ? null : values.get(values.size() - (int) distance);
    }

    private static Long lengthOfLastRun(Term term, List<Fact> facts) {
        Object last = back(term, facts, 1, false);
        long length = 1;
        while (last != null && last.equals(back(term, facts, length + 1, false))) {
            length++;
        }
        return length;
    }

    private static boolean changed(AnalyticCall call, Term term, List<Fact> earlier, Fact fact) {
        Object value = Meaning.evaluate(term, fact);
        return (value != null || !call.ignoreNull())
                && !Objects.equals(value, back(term, earlier, 1, call.ignoreNull()));
    }

    /** The records from the first start after the last earlier reset. */
    private static List<Fact> lastRun(AnalyticCall call, List<Fact> earlier, List<Fact> withOwn) {
        int from = earlier.size();
        while (from > 0 && !Meaning.holds(call.arguments().get(2), earlier.get(from - 1))) {
            from--;
        }
        return withOwn.stream()
                .skip(from)
                .dropWhile(fact -> !Meaning.holds(call.arguments().get(1), fact))
                .toList();
    }
}
