package dev.braid.internal.canvas;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.canvas.draft.Assembly;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Remark;
import dev.braid.internal.canvas.draft.Surroundings;
import dev.braid.internal.canvas.draft.Watermarks;
import dev.braid.internal.canvas.model.Canvas;
import dev.braid.internal.canvas.model.Edge;
import dev.braid.internal.canvas.model.Node;
import dev.braid.internal.canvas.model.NodeType;
import dev.braid.internal.canvas.model.SettingException;
import dev.braid.internal.canvas.nodes.JoinNode;
import dev.braid.internal.canvas.nodes.MergeNode;
import dev.braid.internal.canvas.nodes.OutputNode;
import dev.braid.internal.canvas.nodes.Properties;
import dev.braid.internal.canvas.nodes.RowNodes;
import dev.braid.internal.canvas.nodes.SourceNode;
import dev.braid.internal.canvas.nodes.SqlNode;
import dev.braid.internal.canvas.nodes.UnionNode;
import dev.braid.internal.canvas.nodes.WindowNode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.connect.Overwrites;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Takes a canvas's nodes, each after those that feed it, and has the planner check what each comes to. */
public final class Compiler {
    private final Canvas canvas;
    private final Surroundings surroundings;
    private final Watermarks watermarks;
    private final boolean checks;
    private final Set<String> names = new HashSet<>();
    private final Map<String, Draft> drafts = new HashMap<>();
    private final Set<Draft> begun = new HashSet<>();
    private final Set<Draft> compiled = new LinkedHashSet<>();
    private final Set<String> warned = new HashSet<>();

    private Compiler(Canvas canvas, Surroundings surroundings, Watermarks watermarks, boolean checks) {
        this.canvas = canvas;
        this.surroundings = surroundings;
        this.watermarks = watermarks;
        this.checks = checks;
    }

    public static CompiledCanvas compile(Canvas canvas, Surroundings surroundings) {
        Watermarks watermarks = new Watermarks();
        // A join sets its sources' times, so a first pass gathers what the joins ask for.
        Compiler gathering = new Compiler(canvas, surroundings, watermarks, false);
        List<Draft> unused = gathering.compileAll();
        Compiler checking = new Compiler(canvas, surroundings, watermarks, true);
        List<Draft> drafts = checking.compileAll();
        gathering.drafts.forEach((id, first) -> checking.adoptSourceWarnings(id, first));
        return new CompiledCanvas(canvas, drafts);
    }

    private List<Draft> compileAll() {
        for (Node node : canvas.nodes()) {
            String name = uniqueName(node.name().isBlank() ? node.type().label() : node.name());
            drafts.put(
                    node.id(), new Draft(node, name, surroundings.connectors().limits()));
        }
        canvas.nodes().forEach(node -> compile(draft(node.id())));
        return List.copyOf(compiled);
    }

    private void compile(Draft draft) {
        if (!begun.add(draft)) {
            return;
        }
        canvas.edges().stream()
                .filter(edge -> edge.to().equals(draft.node.id()))
                .sorted(Comparator.comparing(Edge::toPort))
                .forEach(edge -> connect(edge, draft));
        warned.addAll(surroundings.connectors().warnings());
        try {
            write(draft);
        } catch (SettingException e) {
            draft.problem(e.path(), requireNonNull(e.getMessage()));
        }
        if (checks && draft.isReady()) {
            check(draft);
        }
        warnOf(surroundings.connectors().warnings(), draft);
        compiled.add(draft);
    }

    private void connect(Edge edge, Draft draft) {
        Draft from = draft(edge.from());
        String setting = "ports." + edge.toPort();
        compile(from);
        if (!compiled.contains(from)) {
            draft.problem(setting, "This connection makes a loop. Remove it.");
        } else if (!draft.node.type().hasInput(edge.toPort()) || draft.inputs.containsKey(edge.toPort())) {
            draft.problem(setting, "It has no free input '" + edge.toPort() + "'. Remove that connection.");
        } else if (from.isReady() && !from.outputs.containsKey(edge.fromPort())) {
            draft.problem(setting, "'" + from.node.name() + "' no longer has the output that this was connected to.");
        } else {
            draft.connect(edge.toPort(), from, from.outputs.get(edge.fromPort()));
        }
    }

    private void write(Draft draft) {
        switch (draft.node.type()) {
            case SOURCE -> SourceNode.compile(draft, surroundings, watermarks);
            case FILTER -> RowNodes.filter(draft);
            case CALCULATE -> RowNodes.calculate(draft);
            case SPLIT -> RowNodes.split(draft, this::uniqueName);
            case UNION -> UnionNode.compile(draft);
            case DEDUPLICATE -> RowNodes.deduplicate(draft);
            case WINDOW -> WindowNode.compile(draft);
            case SQL -> SqlNode.compile(draft, surroundings);
            case JOIN -> JoinNode.compile(draft, surroundings, watermarks);
            case MERGE -> MergeNode.compile(draft, this::uniqueName);
            case OUTPUT -> OutputNode.compile(draft);
        }
    }

    private void check(Draft draft) {
        Assembly script = Assembly.upstreamOf(draft).add(draft);
        draft.outputs.values().forEach(flow -> script.select(draft, flow));
        try {
            Plan plan = surroundings.plan(script);
            // The node itself says, in its own words, that an unbounded join grows.
            warnOf(
                    plan.warnings().stream()
                            .filter(warning -> draft.warnings.isEmpty() || !warning.contains("without limit"))
                            .toList(),
                    draft);
            checkOverwrites(plan, draft);
        } catch (BraidException e) {
            draft.problems.add(explain(e, script, draft));
        }
    }

    /** The first pass has opened every source, those of other branches too. */
    private void checkOverwrites(Plan plan, Draft draft) {
        Connectors connectors = surroundings.connectors();
        for (Step step : plan.steps()) {
            if (draft.node.type() == NodeType.OUTPUT && step.operation() instanceof Operation.Write write) {
                Overwrites.check(
                        connectors.inputFiles(), connectors.sink(write.sink()).files());
            }
        }
    }

    private static Remark explain(BraidException error, Assembly script, Draft draft) {
        NodeType type = draft.node.type();
        if (type == NodeType.SOURCE || type == NodeType.OUTPUT) {
            return Properties.remarkOn(error, script, draft);
        }
        if (error.code() == ErrorCode.NEEDS_EVENT_TIME && type == NodeType.JOIN) {
            return new Remark(
                    "timeMatching.kind",
                    "To match by time, give both inputs a Watermark Time Field under Source Configuration.",
                    -1);
        }
        if (error.code() == ErrorCode.NEEDS_EVENT_TIME && type != NodeType.SQL) {
            return script.remarkAt(
                    error.place(), draft, "This goes by time, so give each of its sources a time field.");
        }
        return script.remarkAt(error.place(), draft, error.advice());
    }

    /** Each warning goes to the first node that brought it. */
    private void warnOf(List<String> warnings, Draft draft) {
        warnings.stream()
                .map(Surroundings::withoutPlace)
                .filter(warned::add)
                .forEach(warning -> draft.warn("", warning));
    }

    /** A source warns as it is opened, which was in the first pass. */
    private void adoptSourceWarnings(String id, Draft first) {
        Draft draft = draft(id);
        if (draft.node.type() == NodeType.SOURCE) {
            first.warnings.stream()
                    .filter(warning -> !draft.warnings.contains(warning))
                    .forEach(draft.warnings::add);
        }
    }

    private Draft draft(String id) {
        return requireNonNull(drafts.get(id));
    }

    /** A display name as a word of SQL that nothing else has. */
    private String uniqueName(String shown) {
        String word = shown.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", "_")
                .replaceAll("^_|_$", "");
        String stem = word.isEmpty() ? "node" : word;
        String name = stem;
        for (int number = 2; !names.add(name); number++) {
            name = stem + "_" + number;
        }
        return name;
    }
}
