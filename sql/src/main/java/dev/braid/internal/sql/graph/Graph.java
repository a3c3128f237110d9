package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.written.WrittenStep;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The nodes of one job, each after its inputs. */
public final class Graph {
    private final List<Node> nodes = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();
    private final List<Node> kept = new ArrayList<>();
    private final Mentions mentions = new Mentions();

    /** A new cell. The label is how {@code explain} shows it where it is merely passed on. */
    public int newCell(String label) {
        labels.add(label);
        return labels.size() - 1;
    }

    public Mentions mentions() {
        return mentions;
    }

    /** The {@code TIMESTAMP} of each source that has one. */
    public List<String> timeFieldNames() {
        List<String> names = new ArrayList<>();
        for (Node node : nodes) {
            if (node instanceof ScanNode scan) {
                scan.timeFieldName().ifPresent(names::add);
            }
        }
        return names;
    }

    /** Ends the building, and gives the plan's steps. */
    public List<Step> steps(boolean rejectsWanted) {
        keepRecords(rejectsWanted);
        demandCells();
        for (Node node : nodes) {
            if (isAbsorbed(node)) {
                continue;
            }
            if (node.arrange()) {
                node.step = kept.size();
                kept.add(node);
            } else {
                node.step = node.input(0).step;
            }
        }
        numberMentions();
        return buildSteps();
    }

    /** By index in the plan, how each step that matches records was written. It follows {@link #steps}. */
    public Map<Integer, WrittenStep> writtenSteps() {
        Map<Integer, WrittenStep> steps = new TreeMap<>();
        for (Node node : kept) {
            WrittenStep written = node.written();
            if (written != null) {
                steps.put(node.step, written);
            }
        }
        return steps;
    }

    void add(Node node) {
        nodes.add(node);
        for (Edge edge : node.inputs) {
            edge.node.readers++;
        }
    }

    public String label(int cell) {
        return labels.get(cell);
    }

    /** Puts the nodes that {@code making} makes before an earlier one. They must read only what comes before that. */
    <T> T makeBefore(Node later, Supplier<T> making) {
        int before = nodes.size();
        T made = making.get();
        Collections.rotate(nodes.subList(nodes.indexOf(later), nodes.size()), nodes.size() - before);
        return made;
    }

    /** The nodes that became steps, in the plan's order. */
    List<Node> kept() {
        return kept;
    }

    Expression streamName() {
        Map<Integer, String> names = new HashMap<>();
        for (Node node : kept) {
            if (node instanceof ScanNode scan) {
                names.put(node.step, scan.name());
            }
        }
        return new Expression.StreamName(names);
    }

    private void keepRecords(boolean rejectsWanted) {
        for (Node node : nodes) {
            if (node instanceof RejectsNode rejects) {
                rejects.watch(nodes);
            }
            if (rejectsWanted && node.setsRowsAside()) {
                node.keepRecords();
            }
        }
    }

    private void demandCells() {
        for (int index = nodes.size() - 1; index >= 0; index--) {
            Node node = nodes.get(index);
            if (isAbsorbed(node)) {
                continue;
            }
            node.demand();
            for (Edge edge : node.inputs) {
                if (edge.record != null) {
                    edge.node.use(edge.record);
                }
            }
        }
    }

    private void numberMentions() {
        Set<Integer> read = new HashSet<>();
        for (Node node : kept) {
            if (node instanceof ScanNode) {
                read.addAll(node.slots.keySet());
            }
        }
        mentions.number(read);
    }

    private static boolean isAbsorbed(Node node) {
        return node instanceof ComputeNode && node.readers == 0;
    }

    private List<Step> buildSteps() {
        Set<String> taken = new HashSet<>();
        for (Node node : kept) {
            taken.add(ownName(node));
        }
        Map<String, Integer> counts = new HashMap<>();
        List<Step> steps = new ArrayList<>();
        for (Node node : kept) {
            Operation operation = node.operation();
            String name = ownName(node);
            if (name.isEmpty()) {
                String stem =
                        operation instanceof Join || operation instanceof JoinsInWindows ? "join" : operation.kind();
                do {
                    int number = counts.getOrDefault(stem, 0) + 1;
                    counts.put(stem, number);
                    name = stem + "_" + number;
                } while (taken.contains(name));
            }
            steps.add(new Step(name, operation, inputsOf(node), node.width));
        }
        return steps;
    }

    private static String ownName(Node node) {
        if (node instanceof ScanNode scan) {
            return scan.name();
        }
        return node instanceof WriteNode write ? write.name() : "";
    }

    private static List<Input> inputsOf(Node node) {
        List<Input> inputs = new ArrayList<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (Edge edge : node.inputs) {
            String alias = edge.alias;
            while (repeats.putIfAbsent(alias, 1) != null) {
                alias = edge.alias + "_" + repeats.merge(edge.alias, 1, Integer::sum);
            }
            inputs.add(new Input(edge.node.step, alias, edge.record == null ? null : edge.node.placed(edge.record)));
        }
        return inputs;
    }
}
