package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Expressions;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Gives exactly the cells that a union or a sink needs, in order. It is left out if its input already does. */
final class ProjectNode extends Node {
    private final List<Term> cells = new ArrayList<>();

    ProjectNode(Edge input) {
        super(input.node.graph, List.of(input));
    }

    /** Adds a term that cannot fail. */
    void add(Term term) {
        cells.add(term);
    }

    @Override
    boolean setsRowsAside() {
        return false;
    }

    @Override
    void demand() {
        if (input(0) instanceof ComputeNode compute
                && compute.readers == 1
                && readsAll(compute.required)
                && !readsTwice(compute.varying)) {
            absorb(compute);
        }
        input(0).useAll(cells);
    }

    private boolean readsAll(BitSet required) {
        BitSet unread = (BitSet) required.clone();
        for (Term cell : cells) {
            // A cell inside a condition, as in coalesce, is not always evaluated.
            if (!(cell.expression() instanceof Expression.Call)) {
                unread.andNot(Expressions.cells(cell.expression()));
            }
        }
        return unread.isEmpty();
    }

    private boolean readsTwice(BitSet watched) {
        List<Integer> reads = new ArrayList<>();
        for (Term cell : cells) {
            Expressions.replaceLeaves(cell.expression(), leaf -> {
                if (leaf instanceof Expression.Column column && watched.get(column.slot())) {
                    reads.add(column.slot());
                }
                return leaf;
            });
        }
        return Set.copyOf(reads).size() < reads.size();
    }

    /** Does the work of the node before it, to save a step. */
    private void absorb(ComputeNode compute) {
        for (int index = 0; index < cells.size(); index++) {
            Term cell = cells.get(index);
            Term whole =
                    cell.expression() instanceof Expression.Column column ? compute.computed.get(column.slot()) : null;
            Expression inlined = Expressions.replaceLeaves(cell.expression(), leaf -> {
                Term term = leaf instanceof Expression.Column column ? compute.computed.get(column.slot()) : null;
                return term == null ? leaf : term.expression();
            });
            cells.set(index, new Term(inlined, whole == null ? cell.text() : whole.text()));
        }
        inputs.set(0, compute.inputs.get(0));
        compute.readers = 0;
    }

    @Override
    boolean arrange() {
        width = cells.size();
        boolean changes = width != input(0).width;
        for (int index = 0; index < width; index++) {
            changes |= !(cells.get(index).expression() instanceof Expression.Column column
                    && input(0).slot(column.slot()) == index);
        }
        return changes;
    }

    @Override
    Operation operation() {
        return new Operation.Project(input(0).placed(cells));
    }
}
