package dev.braid.internal.server.routes;

import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.server.running.RuleStatus;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A rule's status as eKuiper's one flat object. */
final class StatusFields {
    private final Map<String, Object> fields = new LinkedHashMap<>();
    private final RuleStatus status;
    private final List<Map<String, @Nullable Object>> rejects;

    private StatusFields(RuleStatus status, List<Map<String, @Nullable Object>> rejects) {
        this.status = status;
        this.rejects = rejects;
    }

    static Map<String, Object> of(RuleStatus status, List<Map<String, @Nullable Object>> rejects) {
        StatusFields all = new StatusFields(status, rejects);
        all.fields.put("status", status.state().label());
        all.fields.put("message", status.message());
        all.fields.put("lastStartTimestamp", status.lastStart());
        all.fields.put("lastStopTimestamp", status.lastStop());
        all.fields.put("nextStartTimestamp", status.nextStart());
        if (status.tally() != null) {
            all.addCounts(status.tally());
        }
        return all.fields;
    }

    /** Operators are numbered from 1, in the plan's order. */
    static String operatorName(int number, String kind) {
        return "op_" + number + "_" + kind;
    }

    private void addCounts(Tally tally) {
        tally.sources().forEach((name, account) -> {
            add("source_" + name, account.in(), account.of(Outcome.PASSED), Map.of(name, account));
            addConnection("source_" + name, name);
        });
        Map<String, Tally.StepCounts> sinkSteps = new HashMap<>();
        int operators = 0;
        for (Tally.StepCounts step : tally.steps()) {
            if (step.kind().equals("sink")) {
                sinkSteps.put(step.name(), step);
            } else {
                add(operatorName(++operators, step.kind()), step.in(), step.out(), step.inputs());
            }
        }
        tally.sinks().forEach((name, written) -> {
            Tally.StepCounts step = sinkSteps.get(name);
            add("sink_" + name, step == null ? written : step.in(), written, step == null ? Map.of() : step.inputs());
            addConnection("sink_" + name, name);
        });
        if (!tally.warnings().isEmpty()) {
            fields.put("warnings", String.join(" ", tally.warnings()));
        }
    }

    private void add(String node, long in, long out, Map<String, Account> inputs) {
        long exceptions = 0;
        String last = "";
        for (Map.Entry<String, Account> input : inputs.entrySet()) {
            for (Outcome outcome : Outcome.values()) {
                Account.Example first = input.getValue().example(outcome);
                if (outcome.isFault() && first != null) {
                    exceptions += input.getValue().of(outcome);
                    last = lastDetail(input.getKey(), outcome, first.detail());
                }
            }
        }
        fields.put(node + "_0_records_in_total", in);
        fields.put(node + "_0_records_out_total", out);
        fields.put(node + "_0_exceptions_total", exceptions);
        fields.put(node + "_0_last_exception", last);
    }

    private void addConnection(String node, String endpointName) {
        String trouble = status.troubles().get(endpointName);
        if (trouble != null) {
            fields.put(node + "_0_last_exception", trouble);
        }
    }

    private String lastDetail(String input, Outcome outcome, String firstDetail) {
        String detail = firstDetail;
        for (Map<String, @Nullable Object> line : rejects) {
            if (input.equals(line.get("input")) && outcome.label().equals(line.get("reason"))) {
                detail = String.valueOf(line.get("detail"));
            }
        }
        return detail;
    }
}
