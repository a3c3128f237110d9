package dev.braid.internal.canvas.nodes;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.canvas.model.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A row for each window, or for each group in it. */
public final class WindowNode {
    private WindowNode() {}

    public static void compile(Draft draft) {
        Flow input = draft.input();
        Settings settings = draft.settings();
        String kind = settings.choice("kind", "tumbling", "hopping", "sliding", "session", "count");
        List<Field> fields = new ArrayList<>();
        Statement columns = new Statement();
        if (!kind.equals("count")) {
            for (String edge : List.of("window_start", "window_end")) {
                fields.add(Field.computed(edge));
                columns.then(", ").add("CAST(" + edge + "() AS DATETIME) AS " + edge);
            }
        }
        Statement groups = new Statement().add("size", call(draft, kind));
        for (String name : settings.texts("groupBy")) {
            String sql = draft.field("groupBy", input, name);
            fields.add(input.field(name).orElse(Field.computed(name)));
            columns.then(", ").add("groupBy", sql);
            groups.add(", ").add("groupBy", sql);
        }
        for (Settings item : settings.parts("aggregates")) {
            String name = draft.newName(item, fields);
            fields.add(Field.computed(item.text("name").strip()));
            columns.then(", ")
                    .add(draft.expression(item, "expression", "Say what to work out, such as count(*)."))
                    .add(" AS " + name);
        }
        if (settings.parts("aggregates").isEmpty()) {
            draft.problem("aggregates", "Add something to work out, such as count(*).");
        }
        Statement query = new Statement()
                .add("SELECT ")
                .add(columns)
                .add("\nFROM " + input.sql() + "\nGROUP BY ")
                .add(groups);
        draft.define(Draft.OUT, input.named(draft.name).withOnly(fields, null), query);
    }

    /** The like of {@code TumblingWindow(ss, 5)}, with the settings' lengths in the largest unit that suits them all. */
    static String call(Draft draft, String function, Settings settings, String... lengths) {
        long[] nanos = new long[lengths.length];
        for (int index = 0; index < lengths.length; index++) {
            int problems = draft.problems.size();
            nanos[index] = draft.duration(settings, lengths[index]);
            if (draft.problems.size() == problems && (nanos[index] == 0 || nanos[index] % Unit.MS.nanos != 0)) {
                draft.problem(settings.path(lengths[index]), "A window must be one or more whole milliseconds long.");
            }
        }
        Unit unit = Arrays.stream(Unit.values())
                .filter(candidate -> Arrays.stream(nanos).allMatch(length -> length % candidate.nanos == 0))
                .findFirst()
                .orElse(Unit.MS);
        StringJoiner call =
                new StringJoiner(", ", function + "(", ")").add(unit.name().toLowerCase(Locale.ROOT));
        Arrays.stream(nanos).forEach(length -> call.add(String.valueOf(length / unit.nanos)));
        return call.toString();
    }

    private static String call(Draft draft, String kind) {
        Settings settings = draft.settings();
        return switch (kind) {
            case "hopping" -> call(draft, "HoppingWindow", settings, "size", "step");
            case "session" -> call(draft, "SessionWindow", settings, "size", "step");
            case "sliding" -> call(draft, "SlidingWindow", settings, "size");
            case "count" -> {
                String size = settings.text("size").strip();
                if (!size.matches("[1-9]\\d{0,8}")) {
                    draft.problem("size", "Give the number of records in a window.");
                }
                yield "CountWindow(" + size + ")";
            }
            default -> call(draft, "TumblingWindow", settings, "size");
        };
    }

    /** The largest first. */
    private enum Unit {
        DD(Duration.ofDays(1)),
        HH(Duration.ofHours(1)),
        MI(Duration.ofMinutes(1)),
        SS(Duration.ofSeconds(1)),
        MS(Duration.ofMillis(1));

        final long nanos;

        Unit(Duration length) {
            this.nanos = length.toNanos();
        }
    }
}
