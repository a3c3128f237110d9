package dev.braid.internal.core.plan;

import java.util.BitSet;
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

    /** The indexes of every step whose rows reach these inputs. */
    public BitSet upstreamOf(List<Input> inputs) {
        BitSet upstream = new BitSet();
        inputs.forEach(input -> upstream.set(input.step()));
        for (int index = upstream.length() - 1; index >= 0; index = upstream.previousSetBit(index - 1)) {
            steps.get(index).inputs().forEach(input -> upstream.set(input.step()));
        }
        return upstream;
    }
}
