package dev.braid.internal.core.plan;

import java.util.List;

/**
 * One job.
 *
 * @param steps each after the steps that are its inputs
 * @param warnings what the planner found doubtful, as sentences
 */
public record Plan(List<Step> steps, List<String> warnings) {
    public Plan {
        steps = List.copyOf(steps);
        warnings = List.copyOf(warnings);
    }
}
