package dev.braid.internal.diagnosis.result;

import java.util.List;

/**
 * What was found at one join or reconcile.
 *
 * @param rule the id of its rule; empty in a script
 * @param name as in the tally, like {@code kind}
 * @param fixes the most helpful first
 * @param untried changes that might help, but pair so many records that their count was not worked out
 */
public record StepDiagnosis(
        String rule,
        String name,
        String kind,
        long out,
        List<InputDiagnosis> inputs,
        List<Fix> fixes,
        List<Untried> untried) {

    public record Untried(Change change, String sql) {}
}
