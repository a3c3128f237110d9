package dev.braid.internal.canvas.draft;

import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.Place;
import dev.braid.internal.canvas.model.Node;
import dev.braid.internal.canvas.model.NodeType;
import dev.braid.internal.canvas.model.Settings;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.sql.parse.ScriptParser;
import dev.braid.internal.sql.parse.SqlText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One node while it is being compiled, and all that came of that. */
public final class Draft {
    public static final String IN = "in";
    public static final String OUT = "out";

    /**
     * What reaches one input.
     *
     * @param alias what the node's expressions call it
     */
    public record Inlet(Draft from, Flow flow, String alias) {}

    public final Node node;

    /** Its name in SQL. */
    public final String name;

    /** By port, in the order {@code left}, {@code right} or {@code in}, {@code in_2} and so on. */
    public final SortedMap<String, Inlet> inputs =
            new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

    public final Map<String, Flow> outputs = new LinkedHashMap<>();
    public final List<Statement> statements = new ArrayList<>();
    public final List<Remark> problems = new ArrayList<>();
    public final List<Remark> warnings = new ArrayList<>();

    /** What only its type of node has to tell the designer, as JSON values. */
    public final Map<String, Object> details = new LinkedHashMap<>();

    /** Of a merge: the input that each of its columns comes from. */
    public final Map<String, String> inputOfColumn = new HashMap<>();

    /** Of a merge that leaves out the summary: its rows with the summary after their fields, by which to mark them. */
    public @Nullable Flow summarized;

    private final Limits limits;
    private boolean fedWell = true;

    public Draft(Node node, String name, Limits limits) {
        this.node = node;
        this.name = name;
        this.limits = limits;
    }

    public Settings settings() {
        return node.settings();
    }

    public void connect(String port, Draft from, @Nullable Flow flow) {
        fedWell &= from.isReady();
        // Until its source is complete, an input is taken to have any fields.
        Flow known = flow != null ? flow : new Flow(from.name, false, false, true, List.of(), null);
        boolean taken = inputs.values().stream().anyMatch(inlet -> inlet.alias().equals(known.name()));
        String alias = node.type() == NodeType.MERGE
                ? port
                : taken && node.type() == NodeType.JOIN ? known.name() + "_2" : known.name();
        inputs.put(port, new Inlet(from, known, alias));
    }

    /** Whether neither it nor anything upstream has a problem. */
    public boolean isReady() {
        return fedWell && problems.isEmpty();
    }

    public List<Flow> flows() {
        return inputs.values().stream().map(Inlet::flow).toList();
    }

    /** Its one input; if that is not connected, a problem and a flow with no fields. */
    public Flow input() {
        Inlet inlet = inputs.get(IN);
        if (inlet == null) {
            problem("ports." + IN, "Connect an input.");
            return new Flow(name, false, false, true, List.of(), null);
        }
        return inlet.flow();
    }

    public void problem(String setting, String message) {
        problems.add(new Remark(setting, message, -1));
    }

    public void warn(String setting, String message) {
        warnings.add(new Remark(setting, message, -1));
    }

    /** A port's rows are those of this query. */
    public void define(String port, Flow flow, Statement query) {
        outputs.put(port, flow);
        statements.add(definition(flow, query));
    }

    public static Statement definition(Flow flow, Statement query) {
        return new Statement()
                .add("CREATE " + (flow.batch() ? "TABLE " : "VIEW ") + flow.sql() + " AS\n")
                .add(query);
    }

    /** A setting that holds an expression. It is parsed alone, so that it cannot reach out of its place. */
    public Statement expression(Settings settings, String setting, String ifMissing) {
        String text = settings.text(setting);
        String path = settings.path(setting);
        if (text.isBlank()) {
            problem(path, ifMissing);
        } else {
            parse(path, text, () -> ScriptParser.parseFormula("", text, limits));
        }
        return new Statement().addTyped(path, text);
    }

    /** Notes the parser's refusal of a setting's text, if there is one. */
    public <T> Optional<T> parse(String path, String text, Supplier<T> parser) {
        try {
            return Optional.of(parser.get());
        } catch (BraidException e) {
            Place place = e.place();
            problems.add(new Remark(path, e.advice(), place == null ? -1 : Statement.offsetOf(place, text)));
            return Optional.empty();
        }
    }

    /** A setting that holds a duration, in nanoseconds; 0 if it has a problem. */
    public long duration(Settings settings, String setting) {
        OptionalLong nanos = Durations.parse(settings.text(setting));
        if (nanos.isEmpty()) {
            problem(settings.path(setting), "Give a duration, such as 500ms, 30s, 5m, 2h or 1d.");
        }
        return nanos.orElse(0);
    }

    /** A field's name as SQL. One that is not chosen, or that the input is known to lack, is a problem. */
    public String field(String path, Flow input, String field) {
        if (field.isEmpty()) {
            problem(path, "Choose a field.");
            return "";
        }
        if (input.field(field).isEmpty() && !input.fields().isEmpty()) {
            List<String> known = input.fields().stream().map(Field::name).toList();
            String message = input.name() + (input.schemaless() ? " has not shown a" : " has no") + " field '" + field
                    + "'. " + Spelling.suggest(field, known);
            (input.schemaless() ? warnings : problems).add(new Remark(path, message, -1));
        }
        return SqlText.name(field);
    }

    /** The name of a new column as SQL. One that is blank, or among those taken, is a problem. */
    public String newName(Settings item, List<Field> taken) {
        String given = item.text("name").strip();
        if (given.isEmpty()) {
            problem(item.path("name"), "Give it a name.");
        } else if (taken.stream().anyMatch(field -> field.name().equals(given))) {
            problem(item.path("name"), "Another field is already called '" + given + "'.");
        }
        return SqlText.name(given);
    }
}
