package dev.braid.internal.sql.graph;

import dev.braid.internal.core.plan.Operation;
import java.util.List;
import java.util.function.Supplier;

/** Keeps a place for steps that are known only once their readers have been made. It is no step itself. */
public final class ReservedNode extends Node {
    public ReservedNode(Edge input) {
        super(input.node.graph, List.of(input));
    }

    /** {@code making} makes steps that read this node's input and keep its cells, and gives the last of them. */
    public void fill(Supplier<Node> making) {
        Node last = graph.makeBefore(this, making);
        input(0).readers--;
        last.readers++;
        inputs.set(0, inputs.get(0).through(last));
    }

    @Override
    boolean setsRowsAside() {
        return false;
    }

    @Override
    void demand() {
        input(0).used.or(used);
    }

    @Override
    boolean arrange() {
        keepSlotsOf(input(0));
        return false;
    }

    @Override
    Operation operation() {
        throw new IllegalStateException("a reserved place is no step");
    }
}
