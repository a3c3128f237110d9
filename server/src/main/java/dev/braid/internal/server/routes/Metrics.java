package dev.braid.internal.server.routes;

import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.server.registry.Registry;
import dev.braid.internal.server.running.RuleStatus;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Every rule's counts in Prometheus's text format. A counter starts again with each run of its rule. */
final class Metrics {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private enum Metric {
        RULE_RUNNING("Whether the rule is running."),
        RULE_FAILED("Whether the rule was stopped by an error."),
        RULE_TROUBLED_ENDPOINTS("Sources and sinks that are being retried."),
        SOURCE_READ_TOTAL("Records read."),
        SOURCE_SET_ASIDE_TOTAL("Records that were malformed, or late and refused by their source."),
        STEP_IN_TOTAL("Records that came into a step."),
        STEP_OUTCOMES_TOTAL("Records by what became of them at a step."),
        STEP_PENDING("Records that a step holds, and that have no outcome yet."),
        STEP_OUT_TOTAL("Rows that a step gave."),
        SINK_WRITTEN_TOTAL("Rows written."),
        HEAP_USED_BYTES("Java heap in use.");

        private final String help;

        Metric(String help) {
            this.help = help;
        }
    }

    private final Map<Metric, StringBuilder> samples = new EnumMap<>(Metric.class);

    private Metrics() {}

    static String of(Registry registry) {
        Metrics metrics = new Metrics();
        registry.catalog()
                .rules()
                .values()
                .forEach(rule -> metrics.addRule(
                        label("rule", rule.id()), registry.hosted(rule).status()));
        metrics.add(
                Metric.HEAP_USED_BYTES,
                "",
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        StringBuilder text = new StringBuilder();
        metrics.samples.forEach((metric, lines) -> text.append("# HELP " + name(metric) + " " + metric.help + "\n")
                .append("# TYPE " + name(metric) + (metric.name().endsWith("_TOTAL") ? " counter\n" : " gauge\n"))
                .append(lines));
        return text.toString();
    }

    private void addRule(String rule, RuleStatus status) {
        add(Metric.RULE_RUNNING, rule, status.state() == RuleStatus.State.RUNNING ? 1 : 0);
        add(Metric.RULE_FAILED, rule, status.state() == RuleStatus.State.FAILED ? 1 : 0);
        add(Metric.RULE_TROUBLED_ENDPOINTS, rule, status.troubles().size());
        Tally tally = status.tally();
        if (tally == null) {
            return;
        }
        tally.sources().forEach((name, account) -> {
            String source = rule + "," + label("source", name);
            add(Metric.SOURCE_READ_TOTAL, source, account.in());
            for (Outcome outcome : List.of(Outcome.MALFORMED, Outcome.LATE)) {
                add(
                        Metric.SOURCE_SET_ASIDE_TOTAL,
                        source + "," + label("outcome", outcome.label()),
                        account.of(outcome));
            }
        });
        for (Tally.StepCounts counts : tally.steps()) {
            String step = rule + "," + label("step", counts.name());
            add(Metric.STEP_OUT_TOTAL, step, counts.out());
            counts.inputs().forEach((alias, account) -> addInput(step + "," + label("input", alias), account));
        }
        tally.sinks()
                .forEach((name, written) -> add(Metric.SINK_WRITTEN_TOTAL, rule + "," + label("sink", name), written));
    }

    private void addInput(String input, Account account) {
        add(Metric.STEP_IN_TOTAL, input, account.in());
        add(Metric.STEP_PENDING, input, account.of(Outcome.PENDING));
        for (Outcome outcome : Outcome.values()) {
            if (outcome != Outcome.PENDING && account.of(outcome) > 0) {
                add(Metric.STEP_OUTCOMES_TOTAL, input + "," + label("outcome", outcome.label()), account.of(outcome));
            }
        }
    }

    private void add(Metric metric, String labels, long value) {
        samples.computeIfAbsent(metric, unused -> new StringBuilder())
                .append(name(metric) + (labels.isEmpty() ? "" : "{" + labels + "}") + " " + value + "\n");
    }

    private static String name(Metric metric) {
        return "braid_" + metric.name().toLowerCase(Locale.ROOT);
    }

    private static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }
}
