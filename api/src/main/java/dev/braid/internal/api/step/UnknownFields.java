package dev.braid.internal.api.step;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.api.record.JsonObjects;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.Values;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Warns of the names in a query that none of its streams has. A value of a class has all its fields, null or not, so the
 * first value of each stream is enough to tell. A map may have any.
 */
public final class UnknownFields {
    private final String step;
    private final Consumer<String> warnings;
    private final Map<Integer, String> namesByMention = new TreeMap<>();
    private final BitSet found = new BitSet();
    private final Set<String> known = new TreeSet<>();
    private int streamsUnseen;

    public UnknownFields(String step, Consumer<String> warnings) {
        this.step = step;
        this.warnings = warnings;
    }

    void expect(Scan scan) {
        streamsUnseen++;
        for (Scan.Field field : scan.fields()) {
            field.mentions().forEach(mention -> namesByMention.putIfAbsent(mention, field.name()));
        }
    }

    void noteFirst(Scan scan, Object value) {
        Set<String> folded = new HashSet<>(List.of(FieldReader.KEY, FieldReader.TIME));
        byte[] json = JsonObjects.document(value);
        for (Object name : Values.object(requireNonNull(JsonText.read(json, 0, json.length)))
                .keySet()) {
            known.add(name.toString());
            folded.add(Spelling.fold(name.toString()));
        }
        for (Scan.Field field : scan.fields()) {
            if (value instanceof Map || folded.contains(Spelling.fold(field.name()))) {
                field.mentions().forEach(found::set);
            }
        }
        if (--streamsUnseen == 0) {
            namesByMention.forEach(this::warnUnlessFound);
        }
    }

    private void warnUnlessFound(int mention, String name) {
        if (!found.get(mention)) {
            warnings.accept(
                    (step + ": no stream's values have the field '" + name + "'. " + Spelling.suggest(name, known))
                            .strip());
        }
    }
}
