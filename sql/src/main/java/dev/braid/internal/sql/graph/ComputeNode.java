package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds computed cells to those of its input that are still used. With nothing to compute it is left out. */
public final class ComputeNode extends Node {
    final Map<Integer, Term> computed = new LinkedHashMap<>();

    /** The cells that are computed even if nothing reads them, so that which rows fail does not depend on that. */
    final BitSet required = new BitSet();

    /** The cells whose terms give another value each time that they are worked out. */
    final BitSet varying = new BitSet();

    private final List<Term> cells = new ArrayList<>();

    public ComputeNode(Edge input) {
        super(input.node.graph, List.of(input));
    }

    public int compute(Term term) {
        int cell = computeIfUsed(term);
        required.set(cell);
        return cell;
    }

    /** Adds a cell for a term that cannot fail. */
    public int computeIfUsed(Term term) {
        int cell = graph.newCell(term.text());
        computed.put(cell, term);
        return cell;
    }

    /** As {@link #computeIfUsed(Term)}, for a cell that was numbered before this step was made. */
    public void computeIfUsed(int cell, Term term) {
        computed.put(cell, term);
    }

    /** As {@link #computeIfUsed(int, Term)}, for a term such as {@code rand()}, whose readers must all see one value. */
    public void computeOnce(int cell, Term term) {
        computeIfUsed(cell, term);
        varying.set(cell);
    }

    @Override
    boolean setsRowsAside() {
        return !required.isEmpty();
    }

    @Override
    void demand() {
        used.or(required);
        for (int cell = used.nextSetBit(0); cell >= 0; cell = used.nextSetBit(cell + 1)) {
            input(0).use(termOf(cell).expression());
        }
    }

    @Override
    boolean arrange() {
        boolean computes = false;
        for (int cell : computed.keySet()) {
            computes |= used.get(cell);
        }
        if (!computes) {
            keepSlotsOf(input(0));
            return false;
        }
        for (int cell = used.nextSetBit(0); cell >= 0; cell = used.nextSetBit(cell + 1)) {
            append(cell);
            cells.add(termOf(cell));
        }
        return true;
    }

    @Override
    Operation operation() {
        return new Operation.Project(input(0).placed(cells));
    }

    private Term termOf(int cell) {
        Term term = computed.get(cell);
        return term != null ? term : new Term(new Expression.Column(cell), graph.label(cell));
    }
}
