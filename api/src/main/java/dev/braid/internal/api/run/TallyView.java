package dev.braid.internal.api.run;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Tally.StepCounts;
import dev.braid.internal.core.tally.TallyJson;
import dev.braid.streams.tally.Outcome;
import dev.braid.streams.tally.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The runtime's counts, as the public API shows them. */
final class TallyView implements Tally {
    private final dev.braid.internal.core.tally.Tally counts;
    private final Map<String, StepCounts> steps = new LinkedHashMap<>();

    TallyView(dev.braid.internal.core.tally.Tally counts) {
        this.counts = counts;
        counts.steps().forEach(step -> steps.put(step.name(), step));
    }

    /** For a job on a cluster that has not been heard from. */
    static Tally beforeAnyRecord(Plan plan) {
        Map<String, Account> sources = new LinkedHashMap<>();
        List<StepCounts> steps = new ArrayList<>();
        Map<String, Long> sinks = new LinkedHashMap<>();
        for (Step step : plan.steps()) {
            Map<String, Account> inputs = new LinkedHashMap<>();
            step.inputs().forEach(input -> inputs.put(input.alias(), new Account()));
            if (step.operation() instanceof Scan) {
                sources.put(step.name(), new Account());
            } else if (step.operation() instanceof Operation.Write) {
                sinks.put(step.name(), 0L);
            } else if (!inputs.isEmpty() && dev.braid.internal.core.tally.Tally.lists(step, inputs.values())) {
                steps.add(new StepCounts(step.name(), step.operation().kind(), 0, inputs, Map.of()));
            }
        }
        return new TallyView(new dev.braid.internal.core.tally.Tally(sources, steps, sinks, List.of()));
    }

    @Override
    public List<String> sources() {
        return List.copyOf(counts.sources().keySet());
    }

    @Override
    public List<String> sinks() {
        return List.copyOf(counts.sinks().keySet());
    }

    @Override
    public long read(String source) {
        return find(counts.sources(), source, "source").in();
    }

    @Override
    public long malformed(String source) {
        return count(find(counts.sources(), source, "source"), Outcome.MALFORMED);
    }

    @Override
    public long written(String sink) {
        return find(counts.sinks(), sink, "sink");
    }

    @Override
    public List<String> steps() {
        return List.copyOf(steps.keySet());
    }

    @Override
    public List<String> inputs(String step) {
        return List.copyOf(step(step).inputs().keySet());
    }

    @Override
    public long out(String step) {
        return step(step).out();
    }

    @Override
    public long count(String step, Outcome outcome) {
        return step(step).inputs().values().stream()
                .mapToLong(account -> count(account, outcome))
                .sum();
    }

    @Override
    public long count(String step, String input, Outcome outcome) {
        return count(find(step(step).inputs(), input, "input of " + step), outcome);
    }

    @Override
    public boolean hasFaults() {
        return counts.hasFaults();
    }

    @Override
    public List<String> warnings() {
        return counts.warnings();
    }

    @Override
    public String toJson() {
        return TallyJson.of(counts);
    }

    @Override
    public String toString() {
        return toJson();
    }

    private StepCounts step(String name) {
        return find(steps, name, "step");
    }

    private static long count(Account account, Outcome outcome) {
        return account.of(dev.braid.internal.core.tally.Outcome.valueOf(outcome.name()));
    }

    private static <T> T find(Map<String, T> byName, String name, String role) {
        T found = byName.get(name);
        if (found == null) {
            throw new IllegalArgumentException(
                    "There is no " + role + " named '" + name + "'. There are: " + byName.keySet() + ".");
        }
        return found;
    }
}
