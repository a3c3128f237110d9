package dev.braid.internal.sql.graph;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.syntax.Name;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The reject lines of the inputs that have one name, and of the sources behind them. */
public final class RejectsNode extends Node {
    private final @Nullable Name input;
    private final List<Integer> cells = new ArrayList<>();
    private final Set<Node> watchedNodes = new LinkedHashSet<>();
    private final Set<Edge> watchedEdges = new LinkedHashSet<>();

    public RejectsNode(Graph graph, @Nullable Name input) {
        super(graph, List.of());
        this.input = input;
        for (String column : Operation.Rejects.COLUMNS) {
            cells.add(graph.newCell(column));
        }
    }

    /** The lines of every step that it does not feed, which need not show their records. */
    public static RejectsNode ofEveryStep(Graph graph) {
        return new RejectsNode(graph, null);
    }

    public int cellOf(String column) {
        return cells.get(Operation.Rejects.COLUMNS.indexOf(column));
    }

    /** The cell of each of {@link Operation.Rejects#COLUMNS}. */
    public List<Integer> cells() {
        return cells;
    }

    /** Chooses what to watch, once every query is known. Watching a step that it feeds would make a loop. */
    void watch(List<Node> nodes) {
        Set<Node> downstream = downstream(nodes);
        if (input != null) {
            watchNamed(input, nodes, downstream);
            return;
        }
        for (Node node : nodes) {
            if (node.setsRowsAside() && !downstream.contains(node)) {
                watchedNodes.add(node);
                watchedEdges.addAll(node.inputs);
            }
        }
    }

    private void watchNamed(Name input, List<Node> nodes, Set<Node> downstream) {
        Set<String> names = new LinkedHashSet<>();
        Deque<Node> behind = new ArrayDeque<>();
        for (Node node : nodes) {
            if (node instanceof ScanNode scan && scan.name().equals(input.text())) {
                behind.add(scan);
            }
            for (Edge edge : node.inputs) {
                if (downstream.contains(edge.node)) {
                    continue;
                }
                names.add(edge.alias);
                if (input.text().equals(edge.alias) || input.text().equals(edge.declaredName)) {
                    behind.add(edge.node);
                    if (node.setsRowsAside() && !downstream.contains(node)) {
                        edge.keepRecord();
                        watchedEdges.add(edge);
                        watchedNodes.add(node);
                    }
                }
            }
        }
        if (behind.isEmpty()) {
            throw input.span()
                    .error(
                            ErrorCode.UNKNOWN_NAME,
                            "No query of this script reads an input named '" + input.text() + "'.",
                            names.isEmpty()
                                    ? "Add the query whose rejects you want."
                                    : Spelling.suggest(input.text(), names));
        }
        watchScans(behind);
    }

    private void watchScans(Deque<Node> behind) {
        Set<Node> seen = new HashSet<>();
        while (!behind.isEmpty()) {
            Node node = behind.remove();
            if (seen.add(node)) {
                if (node instanceof ScanNode) {
                    node.keepRecords();
                    watchedNodes.add(node);
                }
                for (Edge edge : node.inputs) {
                    behind.add(edge.node);
                }
            }
        }
    }

    /** This node and all that its lines can reach, also by being rejected again into another such stream. */
    private Set<Node> downstream(List<Node> nodes) {
        Set<Node> reached = new HashSet<>(List.of(this));
        boolean grew = true;
        while (grew) {
            grew = false;
            for (Node node : nodes) {
                boolean fed = node instanceof RejectsNode other && !Collections.disjoint(other.watchedNodes, reached);
                for (Edge edge : node.inputs) {
                    fed |= reached.contains(edge.node);
                }
                grew |= fed && reached.add(node);
            }
        }
        return reached;
    }

    @Override
    boolean setsRowsAside() {
        return false;
    }

    @Override
    void demand() {}

    @Override
    boolean arrange() {
        for (int cell : cells) {
            append(cell);
        }
        return true;
    }

    @Override
    Operation operation() {
        List<Operation.Rejects.Watched> watched = new ArrayList<>();
        for (Node node : graph.kept()) {
            if (node instanceof ScanNode && watchedNodes.contains(node)) {
                watched.add(new Operation.Rejects.Watched(node.step, 0));
            }
            for (int index = 0; index < node.inputs.size(); index++) {
                if (watchedEdges.contains(node.inputs.get(index))) {
                    watched.add(new Operation.Rejects.Watched(node.step, index));
                }
            }
        }
        return new Operation.Rejects(watched);
    }
}
