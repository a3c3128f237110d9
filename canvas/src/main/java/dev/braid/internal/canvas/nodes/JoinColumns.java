package dev.braid.internal.canvas.nodes;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.canvas.model.Settings;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.parse.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields that a join gives. */
final class JoinColumns {
    private record Output(String side, Field field, String name) {}

    private final Draft draft;
    private final List<Output> all = new ArrayList<>();

    /** The equated names are those that appear once. The rest are named as {@code SELECT *} names them. */
    JoinColumns(Draft draft, Draft.Inlet left, Draft.Inlet right, Set<String> equated) {
        this.draft = draft;
        left.flow().fields().forEach(field -> all.add(new Output(JoinNode.LEFT, field, field.name())));
        for (Field field : right.flow().fields()) {
            if (!equated.contains(Spelling.fold(field.name()))) {
                String name = field.name();
                while (isTaken(name)) {
                    name = right.alias() + "_" + name;
                }
                all.add(new Output(JoinNode.RIGHT, field, name));
            }
        }
    }

    List<Map<String, String>> toJson() {
        return all.stream()
                .map(output ->
                        Map.of("side", output.side(), "field", output.field().name(), "name", output.name()))
                .toList();
    }

    /** Writes the select list, and returns the flow with its fields. */
    Flow select(Flow joined, Set<String> equated, boolean keepsRight, Statement list) {
        Flow.Time leftTime = inlet(JoinNode.LEFT).flow().time();
        if (!draft.settings().has("outputFields")) {
            list.add("*");
            return joined.with(
                    all.stream()
                            .map(output -> output.field().named(output.name()))
                            .toList(),
                    leftTime);
        }
        List<Field> fields = new ArrayList<>();
        Flow.Time time = null;
        for (Settings item : draft.settings().parts("outputFields")) {
            String side = item.choice("side", JoinNode.LEFT, JoinNode.RIGHT);
            Draft.Inlet input = inlet(side);
            Field field = input.flow().field(item.text("field")).orElse(Field.computed(item.text("field")));
            String sql = draft.field(item.path("field"), input.flow(), item.text("field"));
            // A key stands for both sides, so a right record with no partner keeps its own.
            boolean isKey = keepsRight && side.equals(JoinNode.LEFT) && equated.contains(Spelling.fold(field.name()));
            String value = SqlText.name(input.alias()) + "." + sql;
            String either = "coalesce(" + value + ", "
                    + SqlText.name(inlet(JoinNode.RIGHT).alias()) + "." + sql + ")";
            list.then(", ").add(item.path("field"), (isKey ? either : value) + " AS " + draft.newName(item, fields));
            fields.add(field.named(item.text("name").strip()));
            if (leftTime != null && side.equals(JoinNode.LEFT) && field.isCalled(leftTime.field())) {
                time = new Flow.Time(item.text("name").strip(), leftTime.waitNanos());
            }
        }
        if (fields.isEmpty()) {
            draft.problem("outputFields", "Choose at least one field.");
        }
        return joined.withOnly(fields, time);
    }

    private Draft.Inlet inlet(String side) {
        return requireNonNull(draft.inputs.get(side));
    }

    private boolean isTaken(String name) {
        return all.stream().anyMatch(output -> Spelling.fold(output.name()).equals(Spelling.fold(name)));
    }
}
