package dev.braid.internal.diagnosis.recording;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.written.WrittenPlan;
import dev.braid.internal.core.written.WrittenStep;
import java.util.List;
import java.util.Map;

/**
 * One join or reconcile of a job that has ended, and all that was kept of it.
 *
 * @param lateness by step, the sources whose {@code WATERMARK} can be changed without changing any other row here
 */
public record Recording(
        WrittenPlan script, int index, Journal journal, Map<Integer, Lateness> lateness, Workbench workbench) {
    public Step step() {
        return script.plan().steps().get(index);
    }

    public WrittenStep written() {
        return requireNonNull(script.steps().get(index));
    }

    public String alias(int input) {
        return step().inputs().get(input).alias();
    }

    public int width(int input) {
        return script.plan().steps().get(step().inputs().get(input).step()).width();
    }

    public boolean isChangingTable(int input) {
        return script.plan().isChangingTable(step().inputs().get(input).step());
    }

    /** One for each of {@link WrittenStep#joins}; none for a reconcile. */
    public List<Join> joins() {
        if (step().operation() instanceof JoinsInWindows chain) {
            return chain.joins();
        }
        return step().operation() instanceof Join join ? List.of(join) : List.of();
    }
}
