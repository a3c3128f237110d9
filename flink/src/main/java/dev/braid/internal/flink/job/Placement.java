package dev.braid.internal.flink.job;

import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.text.Counts;
import dev.braid.internal.flink.plan.Spread;
import dev.braid.internal.flink.plan.Stages;
import dev.braid.internal.flink.sink.Sinks;
import java.util.ArrayList;
import java.util.List;

/** How a job is spread over Flink's tasks, in words. */
final class Placement {
    private Placement() {}

    /** A line for each step. */
    static List<String> of(Stages stages, Connectors connectors) {
        List<Step> steps = stages.plan().steps();
        int width = steps.stream().mapToInt(step -> step.name().length()).max().orElse(0);
        List<String> lines = new ArrayList<>();
        for (int index = 0; index < steps.size(); index++) {
            String name = steps.get(index).name();
            lines.add(name + " ".repeat(width - name.length() + 2) + describe(stages, index, connectors));
        }
        return lines;
    }

    private static String describe(Stages stages, int index, Connectors connectors) {
        Step step = stages.step(index);
        Spread spread = stages.spreadOf(index);
        return switch (spread.kind()) {
            case BY_LANE -> lanesOf((Scan) step.operation(), connectors);
            case WITH_INPUT ->
                "in the tasks of " + stages.step(step.inputs().get(0).step()).name() + ", since it keeps nothing";
            case WITH_JOIN -> "looked up by each task of its join";
            case BY_KEY -> "parallel, partitioned by " + spread.key();
            case ANYWHERE -> "parallel: one task takes all the rows of each sender";
            case KEYLESS -> "one task, since it has no key to partition by";
            case IN_ORDER -> "one task, since the order of its rows across keys matters, to it or to a later step";
            case SINK ->
                Sinks.mayHaveSeveralTasks(((Operation.Write) step.operation()).sink())
                        ? "in the tasks that feed it, or in one if its queries differ in their numbers of tasks"
                        : "one task, as every sink but Kafka's is written";
        };
    }

    private static String lanesOf(Scan scan, Connectors connectors) {
        int lanes = scan.isRefreshed()
                ? 0
                : connectors.source(scan.source()).separableLanes().size();
        return lanes > 1
                ? "parallel, in " + Counts.of(lanes, "lane") + ", each read by one task"
                : "one task, since it is read as one lane";
    }
}
