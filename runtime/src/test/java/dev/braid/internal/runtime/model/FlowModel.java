package dev.braid.internal.runtime.model;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.runtime.harness.Fact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The meaning of the steps that pass records on or drop them. */
final class FlowModel {
    private FlowModel() {}

    static void filter(Operation.Filter filter, List<Fact> facts, Answer answer) {
        for (Fact fact : withoutFailures(List.of(filter.condition()), facts, answer)) {
            passIf(Meaning.holds(filter.condition(), fact), fact, Outcome.FILTERED, answer);
        }
    }

    static void project(Operation.Project project, List<Fact> facts, Answer answer) {
        for (Fact fact : withoutFailures(project.cells(), facts, answer)) {
            List<Object> cells = project.cells().stream()
                    .map(term -> Meaning.evaluate(term, fact))
                    .toList();
            answer.rows().add(new Fact(fact.time(), fact.late(), cells));
            answer.count(0, Outcome.PASSED);
        }
    }

    static void union(Operation.Union union, List<List<Fact>> inputs, Answer answer) {
        for (int input = 0; input < inputs.size(); input++) {
            for (Fact fact : union.ordered() ? answer.inTimeOrder(input, inputs.get(input)) : inputs.get(input)) {
                answer.rows().add(new Fact(fact.time(), fact.late(), fact.cells()));
                answer.count(input, Outcome.PASSED);
            }
        }
        if (union.ordered()) {
            answer.rows().sort(Meaning.BY_TIME);
        }
    }

    /** For the rows of one feed. A late record is taken to happen at the watermark that it missed. */
    static void deduplicate(Operation.Deduplicate operation, List<Fact> facts, Feed feed, Answer answer) {
        Map<List<String>, Long> passedAt = new HashMap<>();
        for (Fact fact : withoutFailures(operation.key(), facts, answer)) {
            List<String> key = Meaning.key(operation.key(), fact);
            if (key.contains(null) && !operation.nullsMatch()) {
                answer.rows().add(fact);
                answer.count(0, Outcome.NO_KEY);
                continue;
            }
            long time = fact.late() ? feed.watermarkBefore(feed.facts().indexOf(fact)) : fact.time();
            boolean first = !passedAt.containsKey(key) || time - passedAt.get(key) > operation.withinNanos();
            if (first) {
                passedAt.put(key, time);
            }
            passIf(first, fact, Outcome.DUPLICATE, answer);
        }
    }

    static void newest(Operation.Newest newest, List<Fact> facts, Answer answer) {
        List<Fact> ordered = withoutFailures(newest.key(), facts, answer);
        ordered.sort(Meaning.BY_TIME);
        for (int index = 0; index < ordered.size(); index++) {
            List<String> key = Meaning.key(newest.key(), ordered.get(index));
            boolean last = ordered.subList(index + 1, ordered.size()).stream()
                    .noneMatch(later -> Meaning.key(newest.key(), later).equals(key));
            if (key.contains(null)) {
                answer.count(0, Outcome.NO_KEY);
            } else {
                passIf(last, ordered.get(index), Outcome.DUPLICATE, answer);
            }
        }
    }

    static void lastRows(long count, List<Fact> facts, Answer answer) {
        for (int index = 0; index < facts.size(); index++) {
            passIf(index >= facts.size() - count, facts.get(index), Outcome.FILTERED, answer);
        }
    }

    static void limit(long count, List<Fact> facts, Answer answer) {
        for (int index = 0; index < facts.size(); index++) {
            passIf(index < count, facts.get(index), Outcome.FILTERED, answer);
        }
    }

    /** The facts on which no term fails. The rest are counted. */
    static List<Fact> withoutFailures(List<Term> terms, List<Fact> facts, Answer answer) {
        List<Fact> sound = new ArrayList<>();
        for (Fact fact : facts) {
            if (Meaning.anyFails(terms, fact)) {
                answer.count(0, Outcome.FAILED);
            } else {
                sound.add(fact);
            }
        }
        return sound;
    }

    private static void passIf(boolean passes, Fact fact, Outcome otherwise, Answer answer) {
        if (passes) {
            answer.rows().add(fact);
        }
        answer.count(0, passes ? Outcome.PASSED : otherwise);
    }
}
