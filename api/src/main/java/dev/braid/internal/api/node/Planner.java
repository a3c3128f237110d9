package dev.braid.internal.api.node;

import dev.braid.connector.Environment;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SourceConnector;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.api.edge.ObjectConnector;
import dev.braid.internal.api.edge.Pipes;
import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.step.Guard;
import dev.braid.internal.api.step.Keeper;
import dev.braid.internal.api.step.RejectReader;
import dev.braid.internal.api.step.RowStep;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.connect.Overwrites;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes one job's plan, and the code that the plan names, from a topology. */
public final class Planner {
    final Carriers carriers = new Carriers();
    final ObjectConnector objects = new ObjectConnector();
    final Connectors connectors;
    final Map<String, Object> configuration;

    /** Null unless a test driver runs the job. */
    final @Nullable Pipes pipes;

    final CustomCode code =
            new CustomCode(new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>(), carriers);
    final List<String> warnings = new ArrayList<>();
    final Writes writes = new Writes();
    final Map<Node, SplitNode.Router> splits = new HashMap<>();

    private final Blueprint topology;
    private final Function<Row, String> positions;
    private final List<Step> steps = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final Map<String, Integer> numbersByStem = new HashMap<>();
    private final Map<Node, Long> graces = new HashMap<>();
    private final Watchers watchers;

    /** A planner for one job, which says through {@code positions} where a row was read once it runs. */
    public Planner(
            Blueprint topology,
            Map<String, Object> configuration,
            Environment environment,
            @Nullable Pipes pipes,
            Function<Row, String> positions) {
        this.topology = topology;
        this.configuration = configuration;
        this.pipes = pipes;
        this.positions = positions;
        this.connectors = objects.with(
                environment, ServiceLoader.load(SourceConnector.class), ServiceLoader.load(SinkConnector.class));
        this.watchers = new Watchers(topology.nodes);
    }

    /** Opens the sources and sinks, and writes nothing. It is called once. */
    public Plan plan() {
        reserveGivenNames();
        passGraceUpstream();
        Map<Node, Planned> planned = new HashMap<>();
        for (Node node : topology.nodes) {
            try {
                planned.put(
                        node,
                        node.plan(this, node.inputs.stream().map(planned::get).toList()));
            } catch (BraidException e) {
                throw e.at(node.place);
            }
            carriers.nameNewest(
                    steps.isEmpty() ? "" : steps.get(steps.size() - 1).name());
        }
        writes.addTo(this);
        Overwrites.check(connectors.inputFiles(), connectors.outputFiles());
        return new Plan(watchers.complete(steps), warnings);
    }

    public Connectors connectors() {
        return connectors;
    }

    public CustomCode code() {
        return code;
    }

    /** The node's given name, else the like of {@code join_1}. */
    String name(Node node, String stem) {
        return node.givenName != null ? node.givenName : name(stem);
    }

    String name(String stem) {
        String name;
        do {
            name = stem + "_" + numbersByStem.merge(stem, 1, Integer::sum);
        } while (!names.add(name));
        return name;
    }

    /** The name of a step that serves another, such as {@code join_1.orders}. */
    String helperName(String step, String role) {
        String name = step + "." + role;
        return names.add(name) ? name : name(name);
    }

    /** The longest grace of any window that the node's records reach, or {@link Node#NO_GRACE}. */
    long graceNanos(Node node) {
        return graces.getOrDefault(node, Node.NO_GRACE);
    }

    Guard guard(String step, Node node) {
        return new Guard(step, node.place, topology.setsFailuresAside, positions);
    }

    Watchers watchers() {
        return watchers;
    }

    int nextStep() {
        return steps.size();
    }

    int add(Step step) {
        steps.add(step);
        return steps.size() - 1;
    }

    int add(String name, Operation operation, List<Planned> inputs, int width) {
        List<Input> edges = new ArrayList<>();
        Set<String> aliases = new HashSet<>();
        for (Planned input : inputs) {
            String alias = input.alias();
            for (int number = 2; !aliases.add(alias); number++) {
                alias = input.alias() + "_" + number;
            }
            boolean watched = !(operation instanceof Operation.Write)
                    && watchers.watch(input.stream(), new Operation.Rejects.Watched(nextStep(), edges.size()));
            edges.add(new Input(input.step(), alias, watched ? RejectReader.record(name) : null));
        }
        return add(new Step(name, operation, edges, width));
    }

    /** Adds a step that calls the user's code for each row. */
    int add(Node node, String name, Operation.Custom operation, Planned input, int width, RowStep.Change change) {
        return add(guard(name, node), name, operation, input, width, change);
    }

    int add(Guard guard, String name, Operation.Custom operation, Planned input, int width, RowStep.Change change) {
        code.operators().put(name, context -> new RowStep(change, guard, context));
        return add(name, operation, List.of(input), width);
    }

    /** Adds the step that readies an input for the step of this name. */
    Planned keep(Node node, String step, Planned input, Keeper.Needs needs) {
        String action = needs.extent() == Keeper.Extent.NOTHING
                ? "works out what " + step + " compares"
                : "gives " + step + " each record as bytes";
        return input.at(add(
                node,
                helperName(step, input.alias()),
                new Operation.Custom("encode", action, true),
                input,
                Cells.WIDTH + needs.further().size(),
                new Keeper(needs, carriers)));
    }

    /** What a step that {@link #keep} has readied its input for compares. */
    static List<Term> key() {
        return List.of(new Term(new Expression.Column(Cells.MATCH), "key"));
    }

    private void reserveGivenNames() {
        for (Node node : topology.nodes) {
            if (node.givenName != null && !names.add(node.givenName)) {
                throw new BraidException(
                        ErrorCode.DUPLICATE_NAME,
                        node.place,
                        "Another step is already named '" + node.givenName + "'.",
                        "Choose another name.");
            }
        }
    }

    private void passGraceUpstream() {
        for (int index = topology.nodes.size() - 1; index >= 0; index--) {
            Node node = topology.nodes.get(index);
            long grace = Math.max(node.graceNanos(), graceNanos(node));
            node.inputs.forEach(input -> graces.merge(input, grace, Math::max));
        }
    }
}
