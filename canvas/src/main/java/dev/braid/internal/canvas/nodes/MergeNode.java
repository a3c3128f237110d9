package dev.braid.internal.canvas.nodes;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Field;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.canvas.model.Settings;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.profile.Column;
import dev.braid.internal.profile.ValueType;
import dev.braid.internal.sql.parse.SqlText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** One row for each key of two or more inputs. */
public final class MergeNode {
    private static final String KEY = "_key";

    private final Draft draft;
    private final Settings settings;
    private final List<Field> fields = new ArrayList<>();

    private MergeNode(Draft draft) {
        this.draft = draft;
        this.settings = draft.settings();
    }

    public static void compile(Draft draft, UnaryOperator<String> uniqueName) {
        if (draft.inputs.size() < 2) {
            draft.problem("ports." + Draft.IN, "Connect two or more inputs.");
        }
        MergeNode merge = new MergeNode(draft);
        Statement inputs = merge.inputs().add(merge.comparisons()).add(merge.within());
        boolean all = draft.settings().flag("allAttributes");
        Statement list = all ? merge.allAttributes() : merge.chosenAttributes();
        Flow flow = Flow.combining(draft.name, draft.flows());
        Flow chosen = flow.withOnly(merge.fields, null);
        if (!all) {
            merge.addSummary(list);
        }
        Flow whole = all ? flow.with(merge.fields, null) : flow.withOnly(merge.fields, null);
        Statement query = new Statement()
                .add("SELECT ")
                .add(list)
                .add("\nFROM RECONCILE(\n  ")
                .add(inputs)
                .add("\n)");
        if (all || draft.settings().flag("summary")) {
            draft.define(Draft.OUT, whole, query);
        } else {
            Flow summarized = whole.named(uniqueName.apply(draft.name + " summarized"));
            String names = chosen.fields().stream()
                    .map(field -> SqlText.name(field.name()))
                    .collect(Collectors.joining(", "));
            draft.summarized = summarized;
            draft.statements.add(Draft.definition(summarized, query));
            draft.define(Draft.OUT, chosen, new Statement().add("SELECT " + names + " FROM " + summarized.sql()));
        }
        Map<String, Flow> flows = new LinkedHashMap<>();
        draft.inputs.forEach((port, inlet) -> flows.put(port, inlet.flow()));
        draft.details.put("likelyKeys", likelyKeys(flows));
    }

    /** By the names that they are given here, the likely key field of each input that has one in common with the first. */
    public static Map<String, String> likelyKeys(Map<String, Flow> inputs) {
        Map<String, String> keys = new LinkedHashMap<>();
        List<Map.Entry<String, Flow>> entries = List.copyOf(inputs.entrySet());
        for (int index = 1; index < entries.size(); index++) {
            Map.Entry<String, Flow> first = entries.get(0);
            Map.Entry<String, Flow> other = entries.get(index);
            KeyHints.likely(first.getValue(), other.getValue()).stream()
                    .filter(pair -> pair.left()
                            .name()
                            .equals(keys.getOrDefault(
                                    first.getKey(), pair.left().name())))
                    .findFirst()
                    .ifPresent(pair -> {
                        keys.put(first.getKey(), pair.left().name());
                        keys.put(other.getKey(), pair.right().name());
                    });
        }
        return keys;
    }

    private Statement inputs() {
        Statement inputs = new Statement();
        Set<Integer> lengths = new HashSet<>();
        draft.inputs.forEach((port, inlet) -> {
            Settings own = settings.part("inputs").part(port);
            String path = own.path("key");
            List<String> key = own.texts("key").stream()
                    .map(field -> draft.field(path, inlet.flow(), field))
                    .toList();
            if (key.isEmpty()) {
                draft.problem(
                        path,
                        "Choose the key attributes of " + inlet.from().node.name() + ".");
            } else if (lengths.add(key.size()) && lengths.size() > 1) {
                draft.problem(path, "Each input's key must have the same number of attributes.");
            } else {
                warnOfUnrelatedKeys(port, inlet.flow(), path);
            }
            inputs.then(",\n  ")
                    .add(inlet.flow().sql() + " AS " + SqlText.name(port))
                    .add(path, " KEY (" + String.join(", ", key) + ")" + (own.flag("many") ? " MANY" : ""));
        });
        return inputs;
    }

    private void warnOfUnrelatedKeys(String port, Flow flow, String path) {
        String first = draft.inputs.firstKey();
        List<String> firstKey = keyOf(first);
        List<String> key = keyOf(port);
        for (int part = 0; !port.equals(first) && part < Math.min(key.size(), firstKey.size()); part++) {
            KeyHints.doubtAbout(draft.flows().get(0), firstKey.get(part), flow, key.get(part), false)
                    .ifPresent(doubt -> draft.warn(path, doubt));
        }
    }

    private Statement comparisons() {
        Statement items = new Statement();
        for (Settings item : settings.parts("compare")) {
            Settings named = item.part("fields");
            Statement sides = new Statement();
            draft.inputs.forEach(
                    (port, inlet) -> sides.then(" = ").add(named.path(port), compared(port, inlet.flow(), named)));
            items.then(", ").add(sides).add(item.path("tolerance"), tolerance(item));
        }
        return items.isEmpty()
                ? items
                : new Statement().add("\n  COMPARE (").add(items).add(")");
    }

    /**
     * The numbers of an input whose keys may repeat are summed. A field of no known type, as a computed one is, counts
     * as a number if it is compared with one.
     */
    private String compared(String port, Flow flow, Settings named) {
        String field = SqlText.name(port) + "." + draft.field(named.path(port), flow, named.text(port));
        if (!settings.part("inputs").part(port).flag("many")) {
            return field;
        }
        Optional<ValueType> type = typeOf(flow, named.text(port)).or(() -> firstKnownType(named));
        if (type.isEmpty() && !named.text(port).isEmpty()) {
            draft.warn(
                    named.path(port),
                    "Nothing shows that " + named.text(port) + " holds numbers, so a key's first record is compared,"
                            + " and not the sum of its records.");
        }
        return type.filter(ValueType::isNumeric).isPresent() ? "sum(" + field + ")" : field;
    }

    private Optional<ValueType> firstKnownType(Settings named) {
        return draft.inputs.entrySet().stream()
                .flatMap(input -> typeOf(input.getValue().flow(), named.text(input.getKey())).stream())
                .findFirst();
    }

    private static Optional<ValueType> typeOf(Flow flow, String field) {
        return flow.field(field)
                .flatMap(Field::column)
                .filter(column -> column.filled() > 0)
                .map(Column::type);
    }

    private String tolerance(Settings item) {
        String text = item.text("tolerance").strip();
        if (text.isEmpty()) {
            return "";
        }
        Optional<String> amount = SqlText.amount(text);
        if (amount.isEmpty()) {
            draft.problem(item.path("tolerance"), "Give a number such as 0.01, or a duration such as 2d.");
        }
        return " TOLERANCE " + amount.orElse("");
    }

    private Statement within() {
        if (!settings.text("within").isBlank()) {
            return new Statement().add("within", "\n  WITHIN " + Durations.format(draft.duration(settings, "within")));
        }
        if (draft.flows().stream().anyMatch(Flow::live)) {
            draft.problem("within", "A feed never ends, so say how close in time a key's records are.");
        }
        return new Statement();
    }

    /** The fields are named as {@code SELECT *} names them. */
    private Statement allAttributes() {
        fields.add(Field.computed(KEY));
        draft.inputs.forEach((port, inlet) -> {
            for (Field field : inlet.flow().fields()) {
                if (keyOf(port).stream().noneMatch(field::isCalled)) {
                    boolean prefixed = inlet.flow().schemaless() || isInAnother(port, field);
                    add(field.named(prefixed ? port + "_" + field.name() : field.name()), port);
                }
            }
        });
        summary().forEach(name -> fields.add(Field.computed(name)));
        return new Statement().add("*");
    }

    private Statement chosenAttributes() {
        Statement list = new Statement();
        for (Settings item : settings.parts("attributes")) {
            String name = draft.newName(item, fields);
            String port = item.text("input");
            Draft.Inlet inlet = draft.inputs.get(port);
            Field named = Field.computed(item.text("name").strip());
            list.then(", ");
            if (port.isEmpty()) {
                list.add(draft.expression(item, "expression", "Give it an expression, such as _key."));
                fields.add(named);
            } else if (inlet == null) {
                draft.problem(item.path("field"), "Its input, " + port + ", is no longer connected.");
            } else {
                String path = item.path("field");
                list.add(path, SqlText.name(port) + "." + draft.field(path, inlet.flow(), item.text("field")));
                add(inlet.flow().field(item.text("field")).orElse(named).named(named.name()), port);
            }
            list.add(" AS " + name);
        }
        if (list.isEmpty() && !settings.flag("summary")) {
            draft.problem("attributes", "Drag attributes onto the node, or add one.");
        }
        return list;
    }

    private void addSummary(Statement list) {
        for (String name : summary()) {
            if (fields.stream().noneMatch(field -> field.name().equals(name))) {
                fields.add(Field.computed(name));
                list.then(", ").add(SqlText.name(name));
            }
        }
    }

    private void add(Field field, String port) {
        fields.add(field);
        draft.inputOfColumn.put(field.name(), port);
    }

    private boolean isInAnother(String port, Field field) {
        return draft.inputs.entrySet().stream()
                .filter(other ->
                        !other.getKey().equals(port) && !other.getValue().flow().schemaless())
                .anyMatch(other -> other.getValue().flow().field(field.name()).isPresent());
    }

    private List<String> summary() {
        List<String> names = new ArrayList<>();
        draft.inputs.keySet().forEach(port -> names.addAll(List.of(port + "_Count", port + "_HasData")));
        names.addAll(List.of("gridRowColor", "_diff", "_status"));
        return names;
    }

    private List<String> keyOf(String port) {
        return settings.part("inputs").part(port).texts("key");
    }
}
