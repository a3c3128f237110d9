package dev.braid.internal.diagnosis.report;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.diagnosis.result.Candidate;
import dev.braid.internal.diagnosis.result.Change;
import dev.braid.internal.diagnosis.result.Fix;
import dev.braid.internal.diagnosis.result.Flaw;
import dev.braid.internal.diagnosis.result.InputDiagnosis;
import dev.braid.internal.diagnosis.result.KeyTreatment;
import dev.braid.internal.diagnosis.result.Miss;
import dev.braid.internal.diagnosis.result.MissGroup;
import dev.braid.internal.diagnosis.result.Sighting;
import dev.braid.internal.diagnosis.result.StepDiagnosis;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A diagnosis as values for {@link JsonWriter}. Spans of time are in nanoseconds. */
public final class DiagnosisJson {
    private DiagnosisJson() {}

    /** One line of {@code --format jsonl}. */
    public static Map<String, @Nullable Object> line(Miss miss) {
        return object(
                "input",
                miss.record().input(),
                "position",
                miss.record().position(),
                "cause",
                miss.cause().label(),
                "detail",
                MissWords.detail(miss));
    }

    /** {@code complete} is false if the inputs were not read to their ends, or for the whole time, for want of memory. */
    public static Map<String, @Nullable Object> document(
            List<StepDiagnosis> steps, boolean complete, List<String> warnings) {
        return object("steps", each(steps, DiagnosisJson::step), "complete", complete, "warnings", warnings);
    }

    private static Object step(StepDiagnosis step) {
        return object(
                "rule", step.rule().isEmpty() ? null : step.rule(),
                "name", step.name(),
                "kind", step.kind(),
                "out", step.out(),
                "inputs", each(step.inputs(), DiagnosisJson::input),
                "fixes", each(step.fixes(), fix -> fix(step, fix)),
                "untried",
                        each(
                                step.untried(),
                                untried -> object("kind", untried.change().kind(), "sql", untried.sql())));
    }

    private static Object input(InputDiagnosis input) {
        Map<String, Long> others = new LinkedHashMap<>();
        input.others().forEach((outcome, count) -> others.put(outcome.label(), count));
        return object(
                "input", input.alias(),
                "records", input.records(),
                "matched", input.matched(),
                "missed", input.missed(),
                "others", others,
                "groups", input.groups() == null ? null : each(input.groups(), group -> group(input, group)));
    }

    private static Object group(InputDiagnosis input, MissGroup group) {
        return object(
                "cause", group.cause().label(),
                "partnerInput", group.partnerInput(),
                "count", group.count(),
                "summary", DiagnosisWords.sentence(input, group),
                "examples", each(group.examples(), DiagnosisJson::miss));
    }

    private static Object miss(Miss miss) {
        Map<String, @Nullable Object> fields = sighting(miss.record());
        fields.putAll(line(miss));
        fields.put("candidates", each(miss.timeline(), candidate -> candidate(candidate, miss)));
        return fields;
    }

    private static Object candidate(Candidate candidate, Miss miss) {
        Map<String, @Nullable Object> fields = sighting(candidate.record());
        fields.putAll(object(
                "nearest", candidate.equals(miss.nearest()),
                "offsetNanos", candidate.offsetNanos(),
                "flaws", each(candidate.flaws(), Flaw::label),
                "missedByNanos", candidate.missedByNanos(),
                "spelling", each(candidate.spelling(), KeyTreatment::label),
                "conditions", each(candidate.failures(), Candidate.Failure::condition)));
        return fields;
    }

    private static Map<String, @Nullable Object> sighting(Sighting record) {
        return object(
                "input", record.input(), "position", record.position(), "time", record.time(), "key", record.key());
    }

    private static Object fix(StepDiagnosis step, Fix fix) {
        return object(
                "kind", fix.change().kind(),
                "change", change(fix.change()),
                "sql", fix.sql(),
                "summary", DiagnosisWords.sentence(step, fix),
                "matched", fix.matched(),
                "out", fix.out(),
                "edits",
                        each(
                                fix.edits(),
                                edit -> object(
                                        "start",
                                        (long) edit.start(),
                                        "end",
                                        (long) edit.end(),
                                        "replacement",
                                        edit.replacement())));
    }

    private static Object change(Change change) {
        if (change instanceof Change.WiderBound wider) {
            long least = wider.gap().leastNanos();
            long most = wider.gap().mostNanos();
            return object(
                    "leastNanos", least == Times.START ? null : least, "mostNanos", most == Times.END ? null : most);
        }
        if (change instanceof Change.LongerWatermark longer) {
            return object("nanosBySource", longer.nanosBySource());
        }
        if (change instanceof Change.KeyExpression key) {
            return object("parts", each(key.parts(), part -> each(part, KeyTreatment::label)));
        }
        if (change instanceof Change.IntervalJoin interval) {
            return object("withinNanos", interval.withinNanos());
        }
        return object("conditions", ((Change.DroppedConditions) change).conditions());
    }

    private static <T> List<Object> each(Collection<T> items, Function<T, Object> spelling) {
        return items.stream().map(spelling).toList();
    }

    private static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (int at = 0; at < namesAndValues.length; at += 2) {
            fields.put(String.valueOf(namesAndValues[at]), namesAndValues[at + 1]);
        }
        return fields;
    }
}
