package dev.braid.internal.server.canvas.run;

import dev.braid.internal.canvas.draft.Assembly;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Remark;
import dev.braid.internal.canvas.model.NodeType;
import dev.braid.internal.canvas.model.Settings;
import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.written.Edit;
import dev.braid.internal.diagnosis.result.Change;
import dev.braid.internal.diagnosis.result.Fix;
import dev.braid.internal.diagnosis.result.KeyTreatment;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A fix as a change to a node's settings. */
final class FixSettings {
    private static final String CRITERIA = "criteria";
    private static final String TIME_MATCHING = "timeMatching";

    /** What a loose pair of join fields ignores. */
    private static final Set<KeyTreatment> LOOSE =
            EnumSet.of(KeyTreatment.CASE, KeyTreatment.OUTER_SPACES, KeyTreatment.LEADING_ZEROS);

    private FixSettings() {}

    /** Empty if the node has no setting for it. */
    static Optional<Map<String, Object>> of(Fix fix, Draft draft, Assembly script) {
        Change change = fix.change();
        if (draft.node.type() == NodeType.MERGE) {
            return change instanceof Change.WiderBound wider
                    ? Optional.of(Map.of("within", Durations.format(wider.gap().mostNanos())))
                    : Optional.empty();
        }
        if (change instanceof Change.LongerWatermark longer) {
            return watermarks(longer, draft);
        }
        if (change instanceof Change.KeyExpression key) {
            return loosePairs(key, draft.settings());
        }
        if (change instanceof Change.IntervalJoin interval) {
            return Optional.of(timeMatching("within", interval.withinNanos()));
        }
        Optional<Map<String, Object>> edited = editedCriteria(fix.edits(), draft, script);
        if (edited.isPresent()) {
            return edited;
        }
        if (change instanceof Change.WiderBound wider && fix.sql().startsWith("WITHIN ")) {
            long nanos =
                    Math.max(Times.negate(wider.gap().leastNanos()), wider.gap().mostNanos());
            return Optional.of(timeMatching(String.valueOf(inEffect(draft).get("kind")), nanos));
        }
        boolean dropsAll = change instanceof Change.DroppedConditions
                && draft.settings()
                        .text(CRITERIA)
                        .strip()
                        .equals(fix.sql().replaceAll("^\\((.*)\\)$", "$1").strip());
        return dropsAll ? Optional.of(Map.of(CRITERIA, "")) : Optional.empty();
    }

    private static Optional<Map<String, Object>> editedCriteria(List<Edit> edits, Draft draft, Assembly script) {
        List<Edit> within = new ArrayList<>();
        for (Edit edit : edits) {
            Remark start = script.remarkAt(edit.start(), draft, "");
            if (!start.setting().equals(CRITERIA)
                    || !script.remarkAt(edit.end() - 1, draft, "").setting().equals(CRITERIA)) {
                return Optional.empty();
            }
            within.add(new Edit(start.offset(), start.offset() + edit.end() - edit.start(), edit.replacement()));
        }
        return within.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Map.of(CRITERIA, Edit.apply(within, draft.settings().text(CRITERIA))));
    }

    private static Optional<Map<String, Object>> loosePairs(Change.KeyExpression key, Settings settings) {
        List<Settings> pairs = settings.parts("fields");
        if (key.parts().size() != pairs.size() || !key.parts().stream().allMatch(LOOSE::containsAll)) {
            return Optional.empty();
        }
        List<Object> fields = new ArrayList<>();
        for (Settings pair : pairs) {
            boolean loose =
                    pair.flag("loose") || !key.parts().get(fields.size()).isEmpty();
            fields.add(Map.of("left", pair.text("left"), "right", pair.text("right"), "loose", loose));
        }
        return Optional.of(Map.of("fields", fields));
    }

    private static Optional<Map<String, Object>> watermarks(Change.LongerWatermark longer, Draft draft) {
        Settings given = draft.settings().part("watermarks");
        Map<Object, @Nullable Object> watermarks = new LinkedHashMap<>(given.members());
        Set<String> unset = new HashSet<>(longer.nanosBySource().keySet());
        draft.inputs.forEach((side, inlet) -> longer.nanosBySource().forEach((source, nanos) -> {
            if (given.part(side).has("field") && comesFrom(inlet.from(), source)) {
                unset.remove(source);
                watermarks.put(
                        side,
                        Map.of("field", given.part(side).text("field"), "seconds", EpochUnit.SECONDS.count(nanos)));
            }
        }));
        // A preset time matching would widen with the threshold, and the fix was not tried so.
        return unset.isEmpty()
                ? Optional.of(Map.of("watermarks", watermarks, TIME_MATCHING, inEffect(draft)))
                : Optional.empty();
    }

    private static boolean comesFrom(Draft draft, String source) {
        return draft.name.equals(source)
                || draft.inputs.values().stream().anyMatch(inlet -> comesFrom(inlet.from(), source));
    }

    private static Map<?, ?> inEffect(Draft join) {
        return new Settings(join.details, "").part("join").part(TIME_MATCHING).members();
    }

    private static Map<String, Object> timeMatching(String kind, long nanos) {
        return Map.of(TIME_MATCHING, Map.of("kind", kind, "duration", Durations.format(nanos)));
    }
}
