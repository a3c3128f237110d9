package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Merges branches, each cut to the cells that are used of the whole. */
public final class UnionNode extends Node {
    private final boolean ordered;
    private final Map<Integer, List<Expression>> sources = new LinkedHashMap<>();

    public UnionNode(Graph graph, List<Edge> branches, boolean ordered) {
        super(graph, projected(branches));
        this.ordered = ordered;
    }

    private static List<Edge> projected(List<Edge> branches) {
        List<Edge> projected = new ArrayList<>();
        for (Edge branch : branches) {
            projected.add(branch.through(new ProjectNode(branch)));
        }
        return projected;
    }

    /** Adds a cell that takes, in each branch, the value of that branch's expression, which cannot fail. */
    public int combine(String label, List<Expression> byBranch) {
        int cell = graph.newCell(label);
        sources.put(cell, byBranch);
        return cell;
    }

    /** Says how to show a row that is set aside. The branches' own cells are gone by then. */
    public void showRowsBy(Supplier<Expression> star) {
        inputs.replaceAll(edge -> new Edge(edge.node, edge.alias, edge.declaredName, star));
    }

    @Override
    boolean setsRowsAside() {
        return ordered;
    }

    @Override
    void demand() {
        for (Edge edge : inputs) {
            if (edge.record != null) {
                use(edge.record);
            }
        }
        for (Map.Entry<Integer, List<Expression>> source : sources.entrySet()) {
            int cell = source.getKey();
            if (!used.get(cell)) {
                continue;
            }
            for (int branch = 0; branch < inputs.size(); branch++) {
                ((ProjectNode) input(branch)).add(new Term(source.getValue().get(branch), graph.label(cell)));
                input(branch).slots.put(cell, width);
            }
            append(cell);
        }
    }

    @Override
    boolean arrange() {
        return true;
    }

    @Override
    Operation operation() {
        return new Operation.Union(ordered);
    }
}
