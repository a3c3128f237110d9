package dev.braid.internal.runtime.model;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.row.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The meaning of sliding, session, count and state windows, worked out with the whole input in view. */
final class RecordWindowModel {
    private final Operation.RecordWindows operation;
    private final Answer answer;
    private final Set<Fact> used = new HashSet<>();
    private final List<List<Fact>> windows = new ArrayList<>();
    private final Map<Fact, Outcome> outcomes = new HashMap<>();

    RecordWindowModel(Operation.RecordWindows operation, Answer answer) {
        this.operation = operation;
        this.answer = answer;
    }

    void run(List<Fact> input) {
        List<Fact> facts = operation.timed() ? answer.inTimeOrder(0, input) : input;
        int firstPending = facts.size();
        if (operation.rule() instanceof WindowRule.Sliding sliding) {
            facts = FlowModel.withoutFailures(sliding.terms(), facts, answer);
            slide(sliding, facts);
        } else if (operation.rule() instanceof WindowRule.Session session) {
            sessions(session, facts);
        } else if (operation.rule() instanceof WindowRule.Count count) {
            count(count, facts);
            firstPending -= (int) count.size();
        } else {
            facts = states((WindowRule.State) operation.rule(), facts);
        }
        for (int index = 0; index < facts.size(); index++) {
            Outcome unused = index >= firstPending ? Outcome.PENDING : Outcome.FILTERED;
            outcomes.put(facts.get(index), used.contains(facts.get(index)) ? Outcome.PASSED : unused);
            answer.count(0, outcomeOf(facts.get(index)));
        }
    }

    /** The rows of each window in turn. */
    List<List<Fact>> windows() {
        return windows;
    }

    /** For a fact that was not late. */
    Outcome outcomeOf(Fact fact) {
        return outcomes.getOrDefault(fact, Outcome.FAILED);
    }

    private void slide(WindowRule.Sliding rule, List<Fact> facts) {
        for (Fact trigger : facts) {
            boolean atOnce = rule.byArrival() && rule.delayNanos() == 0;
            List<Fact> seen = atOnce ? facts.subList(0, facts.indexOf(trigger) + 1) : facts;
            if (rule.when() == null || Meaning.holds(rule.when(), trigger)) {
                long start = trigger.time() - rule.sizeNanos();
                long end = trigger.time() + rule.delayNanos();
                long last = rule.delayNanos() == 0 ? end : end - 1;
                give(
                        seen.stream()
                                .filter(fact -> start <= fact.time() && fact.time() <= last)
                                .toList(),
                        start,
                        end,
                        last);
            }
        }
    }

    private void sessions(WindowRule.Session rule, List<Fact> facts) {
        long lastCut = 0;
        for (int from = 0, to; from < facts.size(); from = to) {
            long first = facts.get(from).time();
            long cut = first + rule.maxNanos() + (rule.byArrival() ? 0 : 1);
            while (cut % rule.maxNanos() != 0) {
                cut++;
            }
            to = from + 1;
            while (follows(rule, facts, to) && facts.get(to).time() < cut) {
                to++;
            }
            long quiet = facts.get(to - 1).time() + rule.gapNanos();
            give(
                    facts.subList(from, to),
                    follows(rule, facts, from) ? lastCut : first,
                    Math.min(quiet, cut),
                    Math.min(quiet, cut - 1));
            lastCut = cut;
        }
    }

    private static boolean follows(WindowRule.Session rule, List<Fact> facts, int index) {
        return index > 0
                && index < facts.size()
                && facts.get(index).time() - facts.get(index - 1).time() <= rule.gapNanos();
    }

    private void count(WindowRule.Count rule, List<Fact> facts) {
        for (int to = (int) rule.size(); to <= facts.size(); to++) {
            if (to % rule.step() == 0) {
                List<Fact> members = facts.subList(to - (int) rule.size(), to);
                long end = facts.get(to - 1).time();
                give(members, members.get(0).time(), end, end);
            }
        }
    }

    /** Gives the facts on which nothing failed. */
    private List<Fact> states(WindowRule.State rule, List<Fact> facts) {
        List<Fact> sound = new ArrayList<>();
        Map<List<String>, List<Fact>> open = new LinkedHashMap<>();
        for (Fact fact : FlowModel.withoutFailures(rule.key(), facts, answer)) {
            List<String> key = Meaning.key(rule.key(), fact);
            List<Fact> members = open.get(key);
            boolean mayClose = members != null && rule.close() != null;
            Term test = mayClose ? rule.close() : rule.open();
            if (Meaning.anyFails(List.of(test), fact)) {
                answer.count(0, Outcome.FAILED);
                continue;
            }
            sound.add(fact);
            boolean holds = Meaning.holds(test, fact);
            if (members != null && (mayClose || !holds)) {
                members.add(fact);
            }
            if (members != null && holds) {
                give(open.remove(key), members.get(0).time(), fact.time(), fact.time());
            }
            if (holds && !mayClose) {
                open.put(key, new ArrayList<>(List.of(fact)));
            }
        }
        for (List<Fact> members : open.values()) {
            give(members, members.get(0).time(), members.get(members.size() - 1).time(), Times.LATEST);
        }
        return sound;
    }

    private void give(List<Fact> members, long start, long end, long lastInstant) {
        boolean keyed = operation.rule() instanceof WindowRule.State state
                && !state.key().isEmpty();
        List<Fact> rows = new ArrayList<>();
        windows.add(rows);
        Object tag = keyed ? Fact.OPAQUE : Long.valueOf(windows.size());
        used.addAll(members);
        for (Fact fact : members) {
            Fact row = new Fact(operation.timed() ? lastInstant : Row.NO_TIME, false, fact.cells());
            rows.add(row.with(tag).with(millis(start)).with(millis(end)));
        }
        answer.rows().addAll(rows);
    }

    private Object millis(long nanos) {
        if (!operation.timed()) {
            return null;
        }
        return nanos == 0 ? (Object) 0L : BigDecimal.valueOf(nanos, 6).stripTrailingZeros();
    }
}
