package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.Expression;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A step whose rows hold a row of each input side by side. Both inputs may be one node, so it gives their cells numbers
 * of its own.
 */
public abstract class CombiningNode extends Node {
    private record Origin(int side, int cell) {}

    private final List<Map<Integer, Integer>> liftedBySide = new ArrayList<>();
    private final Map<Integer, Origin> origins = new HashMap<>();

    CombiningNode(Graph graph, List<Edge> inputs) {
        super(graph, inputs);
        for (int side = 0; side < inputs.size(); side++) {
            liftedBySide.add(new HashMap<>());
        }
    }

    /** This node's number for a cell of one of its inputs. */
    public final int lift(int side, int cell) {
        Integer lifted = liftedBySide.get(side).get(cell);
        if (lifted == null) {
            lifted = graph.newCell(graph.label(cell));
            liftedBySide.get(side).put(cell, lifted);
            origins.put(lifted, new Origin(side, cell));
        }
        return lifted;
    }

    /** The one input whose cells an expression reads; nothing if it reads several, none, or anything else. */
    public final @Nullable Integer sideOf(Expression expression) {
        Integer side = null;
        BitSet cells = Expressions.cells(expression);
        for (int cell = cells.nextSetBit(0); cell >= 0; cell = cells.nextSetBit(cell + 1)) {
            Origin origin = origins.get(cell);
            if (origin == null || (side != null && side != origin.side())) {
                return null;
            }
            side = origin.side();
        }
        return Expressions.readsStamp(expression) ? null : side;
    }

    /** An expression that has a {@link #sideOf side}, as it reads that input's own rows. */
    public final Expression onInput(Expression expression) {
        return Expressions.renumber(
                expression, cell -> Objects.requireNonNull(origins.get(cell)).cell());
    }

    @Override
    final boolean setsRowsAside() {
        return true;
    }

    final void demandLiftedCells() {
        for (Map.Entry<Integer, Origin> lifted : origins.entrySet()) {
            if (used.get(lifted.getKey())) {
                input(lifted.getValue().side()).used.set(lifted.getValue().cell());
            }
        }
    }

    /** Gives the next slots to an input's row. */
    final void appendSide(int side) {
        for (Map.Entry<Integer, Integer> lifted : liftedBySide.get(side).entrySet()) {
            if (used.get(lifted.getValue())) {
                slots.put(lifted.getValue(), width + input(side).slot(lifted.getKey()));
            }
        }
        width += input(side).width;
    }
}
