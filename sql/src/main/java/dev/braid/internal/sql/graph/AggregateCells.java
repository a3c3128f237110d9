package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.AggregateCall;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The aggregates of one step, or of one input of a reconciliation, each with the cell that holds its result. */
public final class AggregateCells {
    private final Graph graph;
    private final Map<Integer, AggregateCall> calls = new LinkedHashMap<>();
    private final Map<String, Integer> cellsByText = new HashMap<>();

    public AggregateCells(Graph graph) {
        this.graph = graph;
    }

    /** The cell of a call. One that is written twice, as in {@code HAVING}, is worked out once. */
    public int cellOf(AggregateCall call) {
        String text = call.text();
        Integer cell = cellsByText.get(text);
        if (cell == null || !call.equals(calls.get(cell))) {
            cell = graph.newCell(text);
            cellsByText.put(text, cell);
            calls.put(cell, call);
        }
        return cell;
    }

    public Map<Integer, AggregateCall> calls() {
        return calls;
    }
}
