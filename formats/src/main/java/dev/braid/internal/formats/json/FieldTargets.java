package dev.braid.internal.formats.json;

import dev.braid.connector.Selection;
import dev.braid.internal.core.text.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Says which selected fields a name in a record stands for. Each field has two targets: {@code 2 * slot} for its exact
 * name, and the next for a name that differs in case or surrounding spaces.
 */
final class FieldTargets {
    private final List<Selection.Field> fields;
    private final Map<String, List<Integer>> slotsByFoldedName = new HashMap<>();

    FieldTargets(Selection selection) {
        fields = selection.fields();
        for (int slot = 0; slot < fields.size(); slot++) {
            List<Integer> slots = new ArrayList<>(List.of(slot));
            List<Integer> earlier =
                    slotsByFoldedName.put(Spelling.fold(fields.get(slot).name()), slots);
            if (earlier != null) {
                slots.addAll(earlier);
            }
        }
    }

    int[] of(String name) {
        List<Integer> slots = slotsByFoldedName.getOrDefault(Spelling.fold(name), List.of());
        int[] targets = new int[slots.size()];
        for (int index = 0; index < targets.length; index++) {
            int slot = slots.get(index);
            targets[index] = 2 * slot + (fields.get(slot).name().equals(name) ? 0 : 1);
        }
        return targets;
    }
}
