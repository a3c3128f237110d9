package dev.braid.internal.core.tally;

import dev.braid.internal.core.plan.Reconcile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Where every record of a run went. The maps and lists are in the plan's order.
 *
 * @param sources by name; what came in was read
 * @param sinks how many rows each was given, by name
 */
public record Tally(
        Map<String, Account> sources, List<StepCounts> steps, Map<String, Long> sinks, List<String> warnings) {
    /**
     * The counts of one step.
     *
     * @param inputs by alias
     * @param statuses for a reconcile, how many of its rows have each status; else empty
     */
    public record StepCounts(
            String name, String kind, long out, Map<String, Account> inputs, Map<String, Long> statuses) {}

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
