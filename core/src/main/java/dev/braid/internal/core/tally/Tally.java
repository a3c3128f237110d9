package dev.braid.internal.core.tally;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where every record of a run went. The maps and lists are in the plan's order.
 *
 * @param sources by name; what came in was read
 * @param sinks how many rows each was given, by name
 * @param notices what was found about how the inputs were saved
 */
public record Tally(
        Map<String, Account> sources,
        List<StepCounts> steps,
        Map<String, Long> sinks,
        List<String> warnings,
        List<String> notices) {
    public Tally(Map<String, Account> sources, List<StepCounts> steps, Map<String, Long> sinks, List<String> warnings) {
        this(sources, steps, sinks, warnings, List.of());
    }

    /**
     * The counts of one step.
     *
     * @param inputs by alias
     * @param statuses for a reconcile, how many of its rows have each status; else empty
     */
    public record StepCounts(
            String name, String kind, long out, Map<String, Account> inputs, Map<String, Long> statuses) {
        public long in() {
            return inputs.values().stream().mapToLong(Account::in).sum();
        }
    }

    /** Whether there is something to say of an operator's step, whose inputs have these accounts. */
    public static boolean lists(Step step, Collection<Account> inputs) {
        return !(step.operation() instanceof Operation.Custom custom && custom.auxiliary())
                || inputs.stream().anyMatch(account -> account.of(Outcome.PASSED) < account.in());
    }

    /** Several rules' tallies as one. Names get their rule's id before them, except a source that only one rule reads. */
    public static Tally ofRules(Map<String, Tally> byId) {
        Map<String, Integer> readers = new HashMap<>();
        byId.values().forEach(tally -> tally.sources.keySet().forEach(name -> readers.merge(name, 1, Integer::sum)));
        Tally all = new Tally(
                new LinkedHashMap<>(), new ArrayList<>(), new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
        byId.forEach((id, tally) -> {
            tally.sources.forEach((name, account) ->
                    all.sources.put(readers.getOrDefault(name, 0) > 1 ? id + "." + name : name, account));
            tally.steps.forEach(step -> all.steps.add(
                    new StepCounts(id + "." + step.name(), step.kind(), step.out(), step.inputs(), step.statuses())));
            tally.sinks.forEach((name, written) -> all.sinks.put(id + "." + name, written));
            tally.warnings.forEach(warning -> all.warnings.add(id + ": " + warning));
            tally.notices.forEach(notice -> all.notices.add(id + ": " + notice));
        });
        return all;
    }

    /** Whether any record was malformed, late or failed. */
    public boolean hasFaults() {
        List<Account> accounts = new ArrayList<>(sources.values());
        for (StepCounts step : steps) {
            accounts.addAll(step.inputs().values());
        }
        for (Account account : accounts) {
            for (Outcome outcome : Outcome.values()) {
                if (outcome.isFault() && account.of(outcome) > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether any reconciled key was not matched. */
    public boolean hasBreaks() {
        for (StepCounts step : steps) {
            for (Map.Entry<String, Long> status : step.statuses().entrySet()) {
                if (status.getValue() > 0 && !status.getKey().equals(Reconcile.Status.MATCHED.label())) {
                    return true;
                }
            }
        }
        return false;
    }
}
