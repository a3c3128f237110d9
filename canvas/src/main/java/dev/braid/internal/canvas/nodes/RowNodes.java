package dev.braid.internal.canvas.nodes;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.canvas.model.Settings;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.sql.parse.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nodes that take each record by itself. */
public final class RowNodes {
    /** The port of a split for what takes no branch. */
    public static final String OTHER = "other";

    private static final long ROLLING_BYTES = 1_000_000_000;

    private RowNodes() {}

    public static void filter(Draft draft) {
        Flow input = draft.input();
        Statement condition = draft.expression(draft.settings(), "condition", "Say which records to keep.");
        draft.define(
                Draft.OUT, input.named(draft.name), allOf(input).add("\nWHERE ").add(condition));
    }

    public static void calculate(Draft draft) {
        Flow input = draft.input();
        List<Field> fields = new ArrayList<>(input.fields());
        List<Field> made = new ArrayList<>();
        Statement replaced = new Statement();
        Statement added = new Statement();
        Flow.Time time = input.time();
        for (Settings item : draft.settings().parts("fields")) {
            Field field = Field.computed(item.text("name").strip());
            String name = draft.newName(item, made);
            Statement column = draft.expression(item, "expression", "Say how to work it out.")
                    .add(" AS " + name);
            Field earlier = input.field(field.name()).orElse(null);
            made.add(field);
            if (earlier == null) {
                fields.add(field);
                added.add(", ").add(column);
            } else {
                fields.replaceAll(other -> other.equals(earlier) ? field : other);
                replaced.then(", ").add(column);
                time = time != null && earlier.isCalled(time.field()) ? null : time;
            }
        }
        if (made.isEmpty()) {
            draft.problem("fields", "Add a field.");
        }
        Statement query = new Statement().add("SELECT *");
        if (!replaced.isEmpty()) {
            query.add(" REPLACE (").add(replaced).add(")");
        }
        draft.define(
                Draft.OUT,
                input.named(draft.name).with(fields, time),
                query.add(added).add("\nFROM " + input.sql()));
    }

    /** The function gives each branch a name in SQL that nothing else has. */
    public static void split(Draft draft, UnaryOperator<String> uniqueName) {
        Flow input = draft.input();
        Statement noneEarlier = new Statement();
        // It tries the conditions strictly in turn, so it fails for just the records that leave by no port.
        Statement inTurn = new Statement().add("CASE");
        for (Settings branch : draft.settings().parts("branches")) {
            String port = branch.text("id");
            if (port.isEmpty() || port.equals(OTHER) || draft.outputs.containsKey(port)) {
                draft.problem(branch.path("name"), "This branch has no id of its own. Remove it, and add it again.");
            }
            Statement condition = draft.expression(branch, "condition", "Say which records take this branch.");
            Statement query = allOf(input).add("\nWHERE ");
            if (!noneEarlier.isEmpty()) {
                query.add(noneEarlier).add(" AND ");
            }
            String name = uniqueName.apply(draft.name + " " + branch.text("name"));
            draft.define(port, input.named(name), query.add("(").add(condition).add(")"));
            // A condition that is null does not hold, so its record goes on to the next branch.
            noneEarlier.then(" AND ").add("NOT coalesce(").add(condition).add(", false)");
            inTurn.add(" WHEN ").add(condition).add(" THEN false");
        }
        if (noneEarlier.isEmpty()) {
            draft.problem("branches", "Add a branch.");
        }
        Flow rest = input.named(uniqueName.apply(draft.name + " " + OTHER));
        draft.define(OTHER, rest, allOf(input).add("\nWHERE ").add(inTurn).add(" ELSE true END"));
    }

    public static void deduplicate(Draft draft) {
        Flow input = draft.input();
        Settings settings = draft.settings();
        List<String> key = settings.texts("key").stream()
                .map(field -> draft.field("key", input, field))
                .toList();
        if (key.isEmpty()) {
            draft.problem("key", "Choose the fields that make two records the same.");
        }
        Statement query = new Statement()
                .add("SELECT * FROM DEDUPLICATE(" + input.sql())
                .add("key", " KEY (" + String.join(", ", key) + ")");
        if (!settings.text("within").isBlank()) {
            query.add("within", " WITHIN " + Durations.format(draft.duration(settings, "within")));
        } else if (input.live()) {
            draft.problem("within", "A feed never ends, so say for how long a key is remembered.");
        }
        draft.define(Draft.OUT, input.named(draft.name), query.add(")"));
    }

    public static void union(Draft draft) {
        List<Flow> inputs = draft.flows();
        if (inputs.size() < 2) {
            draft.problem("ports." + Draft.IN, "Connect two or more inputs.");
        }
        Statement query = new Statement();
        Map<String, Field> fields = new LinkedHashMap<>();
        for (Flow input : inputs) {
            query.then("\nUNION ALL ").add(allOf(input));
            input.fields().forEach(field -> fields.merge(Spelling.fold(field.name()), field, RowNodes::both));
        }
        Flow.Time time = sharedTime(inputs);
        if (draft.settings().flag("ordered") && time != null) {
            query.add("ordered", "\nORDER BY " + SqlText.name(time.field()));
        } else if (draft.settings().flag("ordered") && draft.isReady()) {
            draft.problem("ordered", "Give each input's source a time field, with one name for all.");
        }
        draft.define(Draft.OUT, Flow.combining(draft.name, inputs).with(List.copyOf(fields.values()), time), query);
    }

    public static void output(Draft draft) {
        Flow input = draft.input();
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put(
                "TYPE",
                draft.settings().choice("connector", "file", "mqtt", "rest", "kafka", "jdbc", "memory", "log", "nop"));
        draft.settings().properties().forEach(properties::putIfAbsent);
        // A feed's job is started again with its server, and a file that rolls is never emptied.
        if (input.live() && properties.getOrDefault("PATH", "").matches("(?i).*\\.(csv|tsv|jsonl?|ndjson)(\\.gz)?")) {
            properties.putIfAbsent("ROLLINGSIZE", String.valueOf(ROLLING_BYTES));
        } else if (input.live() && properties.containsKey("PATH")) {
            draft.warn(
                    "properties.PATH",
                    "This file is written only when the job ends, and replaced whenever it starts again. For a feed,"
                            + " CSV or JSON Lines keeps everything.");
        }
        String sink = SqlText.name(draft.name);
        draft.statements.add(
                new Statement().add("CREATE SINK " + sink + " ").add(Properties.withList(draft, properties)));
        draft.statements.add(new Statement().add("INSERT INTO " + sink + " ").add(allOf(input)));
    }

    private static Statement allOf(Flow input) {
        return new Statement().add("SELECT * FROM " + input.sql());
    }

    /** It is computed if either is. */
    private static Field both(Field one, Field other) {
        List<Field.Origin> origins = new ArrayList<>(one.origins());
        origins.addAll(other.origins());
        return new Field(one.name(), one.origins().isEmpty() || other.origins().isEmpty() ? List.of() : origins);
    }

    /** The time with the longest wait, if every input has one under the same name. */
    private static Flow.@Nullable Time sharedTime(List<Flow> inputs) {
        List<Flow.Time> times = inputs.stream()
                .flatMap(input -> Stream.ofNullable(input.time()))
                .toList();
        long names = times.stream()
                .map(time -> Spelling.fold(time.field()))
                .distinct()
                .count();
        return times.size() < inputs.size() || names != 1
                ? null
                : Collections.max(times, Comparator.comparingLong(time -> requireNonNullElse(time.waitNanos(), -1L)));
    }
}
