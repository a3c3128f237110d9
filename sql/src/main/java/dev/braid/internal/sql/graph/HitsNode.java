package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import java.util.BitSet;
import java.util.List;

/** Tests a condition that reads cells which this step itself adds. */
public final class HitsNode extends Node {
    private final Term condition;
    private final Term time;
    private final List<Integer> added;

    /** The cells are for the number of earlier hits, the time of the last, and whether this row is one. */
    public HitsNode(Edge input, Term condition, Term time, List<Integer> cells) {
        super(input.node.graph, List.of(input));
        this.condition = condition;
        this.time = time;
        this.added = cells;
    }

    @Override
    boolean setsRowsAside() {
        return true;
    }

    @Override
    void demand() {
        useAll(List.of(condition, time));
        BitSet passed = (BitSet) used.clone();
        added.forEach(passed::clear);
        input(0).used.or(passed);
    }

    @Override
    boolean arrange() {
        keepSlotsOf(input(0));
        added.forEach(this::append);
        return true;
    }

    @Override
    Operation operation() {
        return new Operation.Hits(placed(condition), placed(time));
    }
}
