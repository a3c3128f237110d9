package dev.braid.internal.canvas.nodes;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.canvas.model.Settings;
import dev.braid.internal.core.value.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The nodes that keep, change or route the records of one input. */
public final class RowNodes {
    /** The port of a split for what takes no branch. */
    public static final String OTHER = "other";

    private RowNodes() {}

    public static void filter(Draft draft) {
        Flow input = draft.input();
        Statement condition = draft.expression(draft.settings(), "condition", "Say which records to keep.");
        draft.define(
                Draft.OUT,
                input.named(draft.name),
                input.selectAll().add("\nWHERE ").add(condition));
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
            } else {
                fields.replaceAll(other -> other.equals(earlier) ? field : other);
            }
            // A record may have a field that no sample has shown, and REPLACE gives it to those that lack it too.
            if (earlier != null || input.schemaless()) {
                replaced.then(", ").add(column);
            } else {
                added.add(", ").add(column);
            }
            time = time != null && field.isCalled(time.field()) ? null : time;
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
            Statement query = input.selectAll().add("\nWHERE ");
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
        draft.define(OTHER, rest, input.selectAll().add("\nWHERE ").add(inTurn).add(" ELSE true END"));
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
}
