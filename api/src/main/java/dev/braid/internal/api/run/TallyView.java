package dev.braid.internal.api.run;

import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Tally.StepCounts;
import dev.braid.internal.core.tally.TallyJson;
import dev.braid.streams.tally.Outcome;
import dev.braid.streams.tally.Tally;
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
