package dev.braid.internal.server.canvas.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.diagnosis.Investigation;
import dev.braid.internal.diagnosis.report.DiagnosisWords;
import dev.braid.internal.diagnosis.result.Candidate;
import dev.braid.internal.diagnosis.result.Cause;
import dev.braid.internal.diagnosis.result.Change;
import dev.braid.internal.diagnosis.result.Miss;
import dev.braid.internal.diagnosis.result.StepDiagnosis;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.row.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/** Why one record of a preview found no partner, as JSON values. */
public final class WhyJson {
    private final CanvasRun run;
    private final Investigation investigation;
    private final Draft draft;
    private final int step;
    private final List<String> ports;

    private WhyJson(CanvasRun run, Investigation investigation, Draft draft, int step) {
        this.run = run;
        this.investigation = investigation;
        this.draft = draft;
        this.step = step;
        this.ports = List.copyOf(draft.inputs.keySet());
    }

    public static Map<String, Object> of(CanvasRun run, String node, String port, String position) {
        Draft draft = run.node(node);
        OptionalInt step = run.steps.combining(draft);
        if (step.isEmpty() || !draft.inputs.containsKey(port)) {
            throw RequestException.invalid("Only at the inputs of a join or a merge do records look for partners.");
        }
        if (run.investigation == null) {
            throw RequestException.invalid(
                    "A deployment keeps too few records to tell why one missed. Run a preview beside it, and ask there.");
        }
        WhyJson why = new WhyJson(run, run.investigation, draft, step.getAsInt());
        return run.job.whilePaused(() -> why.explain(port, position));
    }

    private Map<String, Object> explain(String port, String position) {
        int input = ports.indexOf(port);
        Miss miss = investigation.missAt(step, input, position).orElse(null);
        Map<String, Object> json = new LinkedHashMap<>();
        if (miss == null) {
            MissLog.Entry late = lateAt(port, position)
                    .orElseThrow(() -> RequestException.notFound("The unmatched record at", position, List.of()));
            json.putAll(Map.of("cause", "late", "detail", sentence(late.detail()), "candidates", List.of()));
            addFix(Cause.PARTNER_LATE, json);
            return json;
        }
        json.put("cause", miss.cause().label());
        json.put("detail", sentence(DiagnosisWords.phrase(miss)));
        Instant time = miss.record().time();
        if (time != null) {
            json.put("time", time.toString());
            gap().map(gap -> input == Join.LEFT ? gap : gap.reversed())
                    .ifPresent(gap -> json.put("bounds", bounds(gap)));
        }
        json.put("candidates", candidates(miss));
        addFix(miss.cause(), json);
        return json;
    }

    private List<Map<String, Object>> candidates(Miss miss) {
        List<Candidate> nearestFirst = miss.timeline().stream()
                .sorted(Comparator.comparing((Candidate candidate) -> !candidate.equals(miss.nearest()))
                        .thenComparingLong(candidate -> Math.abs(requireNonNullElse(candidate.offsetNanos(), 0L))))
                .toList();
        List<String> aliases =
                run.plan.steps().get(step).inputs().stream().map(Input::alias).toList();
        String port = ports.get(Math.max(0, aliases.indexOf(miss.partnerInput())));
        Map<String, String> records = recordsAt(
                port,
                nearestFirst.stream()
                        .map(candidate -> candidate.record().position())
                        .collect(Collectors.toSet()));
        List<Map<String, Object>> candidates = new ArrayList<>();
        for (Candidate candidate : nearestFirst) {
            String position = candidate.record().position();
            String record = Optional.ofNullable(records.get(position))
                    .or(() -> lateAt(port, position).map(MissLog.Entry::record))
                    .orElse(JsonWriter.toJson(Map.of("key", candidate.record().key())));
            Miss withThisOne = new Miss(miss.record(), miss.cause(), miss.partnerInput(), candidate, List.of());
            Map<String, Object> json = new MissLog.Entry(position, record, DiagnosisWords.phrase(withThisOne)).toJson();
            if (candidate.offsetNanos() != null) {
                json.put("offsetMillis", millis(candidate.offsetNanos()));
            }
            candidates.add(json);
        }
        return candidates;
    }

    /** Those of the records that the tap before the input still has, as JSON. */
    private Map<String, String> recordsAt(String port, Set<String> positions) {
        Map<String, String> records = new HashMap<>();
        Tap.Contents contents =
                run.taps.before(requireNonNull(draft.inputs.get(port))).contents();
        for (int index = 0; index < contents.rows().size() && records.size() < positions.size(); index++) {
            Row row = contents.rows().get(index);
            String position = run.misses.positionOf(row);
            if (positions.contains(position)) {
                records.put(position, JsonWriter.toJson(contents.fieldsOf(row)));
            }
        }
        return records;
    }

    private Optional<MissLog.Entry> lateAt(String port, String position) {
        return run.misses.entries(requireNonNull(run.steps.posts(draft).get(port)), Outcome.LATE).stream()
                .filter(entry -> entry.position().equals(position))
                .findFirst();
    }

    private void addFix(Cause cause, Map<String, Object> json) {
        if (cause == Cause.NO_KEY || cause == Cause.NO_PARTNER || cause == Cause.NOT_CHOSEN) {
            return;
        }
        StepDiagnosis diagnosis =
                run.isRunning() ? diagnose() : run.diagnoses.computeIfAbsent(step, unused -> diagnose());
        diagnosis.fixes().stream()
                .filter(fix -> mends(fix.change(), cause))
                .findFirst()
                .ifPresent(fix -> {
                    Map<String, Object> offer =
                            new LinkedHashMap<>(Map.of("text", DiagnosisWords.sentence(diagnosis, fix)));
                    FixSettings.of(fix, draft, run.script).ifPresent(settings -> offer.put("settings", settings));
                    json.put("fix", offer);
                });
    }

    private StepDiagnosis diagnose() {
        String name = run.plan.steps().get(step).name();
        return investigation.diagnose(
                step,
                run.tally().steps().stream()
                        .filter(counts -> counts.name().equals(name))
                        .findFirst()
                        .orElseThrow());
    }

    private static boolean mends(Change change, Cause cause) {
        return switch (cause) {
            case PARTNER_LATE -> change instanceof Change.LongerWatermark;
            case KEY_SPELLING -> change instanceof Change.KeyExpression;
            case CONDITION -> change instanceof Change.DroppedConditions;
            default -> change instanceof Change.WiderBound || change instanceof Change.IntervalJoin;
        };
    }

    private Optional<Gap> gap() {
        Pairing pairing = run.plan.steps().get(step).operation() instanceof Join join ? join.pairing() : null;
        if (pairing instanceof Pairing.Interval interval) {
            return Optional.of(interval.gap());
        }
        return pairing instanceof Pairing.Closest closest ? Optional.of(closest.gap()) : Optional.empty();
    }

    private static Map<String, Object> bounds(Gap gap) {
        Map<String, Object> bounds = new LinkedHashMap<>();
        if (gap.leastNanos() != Times.START) {
            bounds.put("from", millis(gap.leastNanos()));
        }
        if (gap.mostNanos() != Times.END) {
            bounds.put("to", millis(gap.mostNanos()));
        }
        return bounds;
    }

    private static Number millis(long nanos) {
        return EpochUnit.MILLISECONDS.count(nanos);
    }

    /** A phrase that starts with a position keeps that as it is spelled. */
    private static String sentence(String phrase) {
        return (phrase.matches("(?s)(it|its|no) .*")
                        ? Character.toUpperCase(phrase.charAt(0)) + phrase.substring(1)
                        : phrase)
                + ".";
    }
}
