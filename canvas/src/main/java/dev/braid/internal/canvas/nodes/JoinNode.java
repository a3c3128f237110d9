package dev.braid.internal.canvas.nodes;

import dev.braid.error.BraidException;
import dev.braid.internal.canvas.draft.Assembly;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.canvas.draft.Surroundings;
import dev.braid.internal.canvas.draft.Watermarks;
import dev.braid.internal.canvas.model.Settings;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.sql.parse.SqlText;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** The Streaming Join. */
public final class JoinNode {
    public static final String LEFT = "left";
    public static final String RIGHT = "right";

    private static final String TIME_MATCHING = "timeMatching";

    private final Draft draft;
    private final Draft.Inlet left;
    private final Draft.Inlet right;
    private final String type;

    /** The folded names that a pair equates with themselves. */
    private final Set<String> equated = new HashSet<>();

    private JoinNode(Draft draft, Draft.Inlet left, Draft.Inlet right) {
        this.draft = draft;
        this.left = left;
        this.right = right;
        this.type = draft.settings().choice("joinType", LEFT, "inner", RIGHT, "full");
    }

    public static void compile(Draft draft, Surroundings surroundings, Watermarks watermarks) {
        Draft.Inlet left = draft.inputs.get(LEFT);
        Draft.Inlet right = draft.inputs.get(RIGHT);
        if (left != null && left.flow().batch()) {
            draft.problem(
                    "ports." + LEFT,
                    "The left input must be streaming, since each of its records looks for its"
                            + " partners as it comes. Play " + left.flow().name()
                            + " as a stream, or connect it on the right.");
        }
        for (String side : List.of(LEFT, RIGHT)) {
            if (!draft.inputs.containsKey(side)) {
                draft.problem("ports." + side, "Connect the " + side + " input.");
            }
        }
        draft.inputs.forEach((side, inlet) -> JoinWatermarks.claim(draft, side, inlet.flow(), watermarks));
        if (left != null && right != null) {
            new JoinNode(draft, left, right).define(surroundings);
        } else {
            draft.outputs.put(Draft.OUT, new Flow(draft.name, false, false, true, List.of(), null));
        }
    }

    private void define(Surroundings surroundings) {
        Statement condition = condition();
        JoinColumns columns = new JoinColumns(draft, left, right, equated);
        Statement list = new Statement();
        Flow both = Flow.combining(draft.name, draft.flows());
        Flow joined = new Flow(draft.name, false, both.live(), both.schemaless(), List.of(), null);
        Flow output = columns.select(joined, equated, type.equals(RIGHT) || type.equals("full"), list);

        Settings timing = draft.settings().part(TIME_MATCHING);
        boolean unbounded = kindOf(timing).equals("none")
                && !right.flow().batch()
                && !boundsTime(output, query(list, condition, timing), surroundings);
        OptionalLong preset = unbounded && !timing.has("kind") ? largerThreshold() : OptionalLong.empty();
        if (preset.isPresent()) {
            timing = new Settings(
                    Map.of("kind", "within", "duration", Durations.format(preset.getAsLong())), timing.prefix());
        } else if (unbounded && left.flow().live() && right.flow().live()) {
            draft.warn(
                    TIME_MATCHING,
                    "With no time matching, every record of both feeds is kept, so state grows"
                            + " without limit, and unmatched rows wait for a drain.");
        }
        if (condition.isEmpty() && kindOf(timing).equals("none")) {
            draft.problem("fields", "Add a pair of join fields.");
        }
        Statement query = query(list, condition, timing);
        draft.define(Draft.OUT, withoutFieldsThatCriteriaEquate(output, query, surroundings), query);
        draft.details.put(
                "join",
                Map.of(
                        TIME_MATCHING,
                        timing.has("kind") ? timing.members() : Map.of("kind", "none"),
                        "preset",
                        preset.isPresent(),
                        "suggestions",
                        KeyHints.likely(left.flow(), right.flow()).stream()
                                .map(KeyHints.Pair::toJson)
                                .toList(),
                        "allOutputFields",
                        columns.toJson()));
    }

    /** A name that the criteria equate with itself appears once, and only the planner knows which those are. */
    private Flow withoutFieldsThatCriteriaEquate(Flow output, Statement query, Surroundings surroundings) {
        if (draft.settings().text("criteria").isBlank()) {
            return output;
        }
        return SqlNode.columnsOf(draft, output, query, surroundings)
                .map(names -> output.fields().stream()
                        .filter(field -> names.contains(field.name()))
                        .toList())
                .map(fields -> output.with(fields, output.time()))
                .orElse(output);
    }

    private Statement condition() {
        Statement condition = new Statement();
        for (Settings pair : draft.settings().parts("fields")) {
            boolean loose = pair.flag("loose");
            condition
                    .then(" AND ")
                    .add(pair.path(LEFT), key(pair, LEFT, left))
                    .add(" = ")
                    .add(pair.path(RIGHT), key(pair, RIGHT, right));
            if (!loose && Spelling.fold(pair.text(LEFT)).equals(Spelling.fold(pair.text(RIGHT)))) {
                equated.add(Spelling.fold(pair.text(LEFT)));
            }
            KeyHints.doubtAbout(left.flow(), pair.text(LEFT), right.flow(), pair.text(RIGHT), loose)
                    .ifPresent(doubt -> draft.warn(pair.path(RIGHT), doubt));
        }
        if (!draft.settings().text("criteria").isBlank()) {
            condition
                    .then(" AND ")
                    .add("(")
                    .add(draft.expression(draft.settings(), "criteria", ""))
                    .add(")");
        }
        return condition;
    }

    private String key(Settings pair, String side, Draft.Inlet input) {
        String field = SqlText.name(input.alias()) + "." + draft.field(pair.path(side), input.flow(), pair.text(side));
        return pair.flag("loose") ? "loose_key(" + field + ")" : field;
    }

    private Statement query(Statement list, Statement condition, Settings timing) {
        String kind = kindOf(timing);
        boolean choosesOne = kind.equals("asof") || kind.equals("nearest");
        if (choosesOne && !type.equals(LEFT) && !type.equals("inner")) {
            draft.problem(
                    "joinType",
                    "As-of and nearest find a partner for each left record, so the join must be Inner"
                            + " or Left outer.");
        }
        Statement on = new Statement().add(condition);
        if (!kind.equals("none") && right.flow().batch()) {
            draft.problem(
                    timing.path("kind"),
                    "A batch has no time to match by. Choose none, or play "
                            + right.flow().name() + " as a stream.");
        } else if (kind.equals("asof")) {
            on.then(" AND ").add(timing.path("kind"), timeOf(left, timing) + " >= " + timeOf(right, timing));
        }
        String words = (choosesOne ? kind + " " : "") + (type.equals("inner") ? "" : type + " ") + "join ";
        Statement query = new Statement()
                .add("SELECT ")
                .add(list)
                .add("\nFROM " + from(left) + "\n")
                .add(words.toUpperCase(Locale.ROOT) + from(right));
        if (!on.isEmpty() || kind.equals("window")) {
            query.add(" ON ").add(on.isEmpty() ? new Statement().add("true") : on);
        }
        if (kind.equals("window")) {
            return query.add(
                    timing.path("duration"),
                    "\nGROUP BY " + WindowNode.call(draft, "TumblingWindow", timing, "duration"));
        }
        if (kind.equals("none")
                || (kind.equals("asof") && timing.text("duration").isBlank())) {
            return query;
        }
        return query.add(timing.path("duration"), " WITHIN " + Durations.format(draft.duration(timing, "duration")));
    }

    private String timeOf(Draft.Inlet input, Settings timing) {
        Flow.Time time = input.flow().time();
        if (time == null) {
            draft.problem(
                    timing.path("kind"),
                    "Under Source Configuration, give " + input.flow().name() + " a time field.");
            return "";
        }
        return SqlText.field(input.alias(), time.field());
    }

    /** Only the planner can tell whether the criteria bound the two times both ways. */
    private boolean boundsTime(Flow output, Statement query, Surroundings surroundings) {
        if (!draft.isReady() || draft.settings().text("criteria").isBlank()) {
            return false;
        }
        try {
            List<Step> steps = surroundings
                    .plan(Assembly.upstreamOf(draft)
                            .add(draft, Draft.definition(output, query))
                            .select(draft, output))
                    .steps();
            return steps.stream()
                    .map(Step::operation)
                    .filter(Join.class::isInstance)
                    .reduce((earlier, later) -> later)
                    .map(Operation::isTimeBound)
                    .orElse(false);
        } catch (BraidException reportedWhenTheNodeIsChecked) {
            return false;
        }
    }

    private OptionalLong largerThreshold() {
        List<Long> waits = draft.flows().stream()
                .flatMap(flow -> Stream.ofNullable(flow.time()))
                .flatMap(time -> Stream.ofNullable(time.waitNanos()))
                .toList();
        return waits.size() == 2 ? OptionalLong.of(Collections.max(waits)) : OptionalLong.empty();
    }

    private static String kindOf(Settings timing) {
        return timing.choice("kind", "none", "within", "window", "asof", "nearest");
    }

    private static String from(Draft.Inlet input) {
        return input.flow().sql()
                + (input.alias().equals(input.flow().name()) ? "" : " AS " + SqlText.name(input.alias()));
    }
}
