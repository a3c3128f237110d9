package dev.braid.internal.core.explain;

import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A plan in words: each step's kind, keys and time bounds, and what it keeps for how long. */
public final class Explanation {
    private Explanation() {}

    /** The lines to show. */
    public static List<String> of(Plan plan) {
        List<String> lines = new ArrayList<>();
        for (int index = 0; index < plan.steps().size(); index++) {
            Step step = plan.steps().get(index);
            lines.add(step.name() + ": " + title(step.operation()) + inputs(plan, step));
            for (Fact fact : step.operation().accept(new StepFacts(plan, index))) {
                lines.add("  " + fact.topic()
                        + " ".repeat(Math.max(1, 9 - fact.topic().length())) + fact.text());
            }
        }
        plan.warnings().forEach(warning -> lines.add("warning: " + warning));
        return lines;
    }

    private static String title(Operation operation) {
        String kind = Wording.kind(operation.kind());
        return operation instanceof Join join ? join.type().name().toLowerCase(Locale.ROOT) + " " + kind : kind;
    }

    private static String inputs(Plan plan, Step step) {
        List<String> names = new ArrayList<>();
        for (Input input : step.inputs()) {
            Step from = plan.steps().get(input.step());
            boolean aliasHelps = step.inputs().size() > 1 && !(step.operation() instanceof Operation.Write);
            names.add(
                    aliasHelps && !input.alias().equals(from.name())
                            ? from.name() + " as " + input.alias()
                            : from.name());
        }
        return names.isEmpty() ? "" : " of " + String.join(" and ", names);
    }
}
