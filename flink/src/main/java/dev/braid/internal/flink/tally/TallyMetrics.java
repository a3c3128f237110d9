package dev.braid.internal.flink.tally;

import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.flink.plan.Stages;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;

/** The tally as gauges, such as {@code braid.step.join_1.input.orders.unmatched}. Unlike counters, they outlast a recovery. */
final class TallyMetrics {
    private TallyMetrics() {}

    static void register(List<Metered> steps, Supplier<Report> sum, MetricGroup operator) {
        MetricGroup braid = operator.addGroup("braid");
        for (Metered step : steps) {
            Supplier<StepReport> report = () -> sum.get().find(step.id());
            MetricGroup group = braid.addGroup(step.role(), step.name());
            if (!step.role().equals("sink")) {
                group.gauge("out", (Gauge<Long>) () -> report.get().rowsOut);
            }
            for (int index = 0; index < step.aliases().size(); index++) {
                int input = index;
                String alias = step.aliases().get(input);
                boolean isRepeated = step.aliases().indexOf(alias) < input;
                register(
                        () -> report.get().input(input).snapshot(),
                        alias.isEmpty() ? group : group.addGroup("input", isRepeated ? alias + "#" + input : alias));
            }
        }
    }

    private static void register(Supplier<Account> account, MetricGroup group) {
        group.gauge("in", (Gauge<Long>) () -> account.get().in());
        for (Outcome outcome : Outcome.values()) {
            group.gauge(outcome.label(), (Gauge<Long>) () -> account.get().of(outcome));
        }
    }

    /** What the gauges need to know of a step. A source has one input, with an empty alias. */
    record Metered(String id, String role, String name, List<String> aliases) implements Serializable {
        static Metered of(Stages stages, int index) {
            Step step = stages.step(index);
            boolean isSource = step.operation() instanceof Scan;
            return new Metered(
                    stages.idOf(index),
                    isSource ? "source" : stages.isSink(index) ? "sink" : "step",
                    step.name(),
                    isSource
                            ? List.of("")
                            : step.inputs().stream().map(Input::alias).toList());
        }
    }
}
