package dev.braid.internal.canvas.nodes;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.parse.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Passes on the records of all its inputs. */
public final class UnionNode {
    private UnionNode() {}

    public static void compile(Draft draft) {
        List<Flow> inputs = draft.flows();
        if (inputs.size() < 2) {
            draft.problem("ports." + Draft.IN, "Connect two or more inputs.");
        }
        Statement query = new Statement();
        Map<String, Field> fields = new LinkedHashMap<>();
        for (Flow input : inputs) {
            query.then("\nUNION ALL ").add(input.selectAll());
            input.fields().forEach(field -> fields.merge(Spelling.fold(field.name()), field, UnionNode::both));
        }
        Flow.Time time = sharedTime(inputs);
        if (draft.settings().flag("ordered") && time != null) {
            query.add("ordered", "\nORDER BY " + SqlText.name(time.field()));
        } else if (draft.settings().flag("ordered") && draft.isReady()) {
            draft.problem("ordered", "Give each input's source a time field, with one name for all.");
        }
        draft.define(Draft.OUT, Flow.combining(draft.name, inputs).with(List.copyOf(fields.values()), time), query);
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
