package dev.braid.internal.core.tally;

import dev.braid.internal.core.value.JsonWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tally as {@code --tally} writes it. */
public final class TallyJson {
    private TallyJson() {}

    public static String of(Tally tally) {
        Map<String, Object> sources = new LinkedHashMap<>();
        tally.sources().forEach((name, account) -> sources.put(name, source(account)));
        Map<String, Object> sinks = new LinkedHashMap<>();
        tally.sinks().forEach((name, written) -> sinks.put(name, Map.of("written", written)));

        Map<String, Object> document = new LinkedHashMap<>();
        document.put("sources", sources);
        document.put("steps", tally.steps().stream().map(TallyJson::step).toList());
        document.put("sinks", sinks);
        document.put("warnings", tally.warnings());
        if (!tally.notices().isEmpty()) {
            document.put("notices", tally.notices());
        }
        return JsonWriter.toJson(document);
    }

    private static Map<String, Object> source(Account account) {
        Map<String, Object> counts = new LinkedHashMap<>();
        counts.put("read", account.in());
        counts.put(Outcome.MALFORMED.label(), account.of(Outcome.MALFORMED));
        for (Outcome outcome : List.of(Outcome.LATE, Outcome.PENDING)) {
            if (account.of(outcome) > 0) {
                counts.put(outcome.label(), account.of(outcome));
            }
        }
        return counts;
    }

    private static Map<String, Object> step(Tally.StepCounts step) {
        Map<String, Object> inputs = new LinkedHashMap<>();
        step.inputs().forEach((alias, account) -> inputs.put(alias, input(account)));

        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("name", step.name());
        fields.put("kind", step.kind());
        fields.put("out", step.out());
        fields.put("inputs", inputs);
        if (!step.statuses().isEmpty()) {
            fields.put("statuses", step.statuses());
        }
        return fields;
    }

    private static Map<String, Object> input(Account account) {
        Map<String, Object> counts = new LinkedHashMap<>();
        counts.put("in", account.in());
        for (Outcome outcome : Outcome.values()) {
            if (account.of(outcome) > 0) {
                counts.put(outcome.label(), account.of(outcome));
            }
        }
        return counts;
    }
}
