package dev.braid.internal.sql.graph;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Layout;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes the results of one or more queries to a sink. */
public final class WriteNode extends Node {
    /** What one query writes: terms that cannot fail, and what they stand for. */
    public record Output(Edge rows, List<Term> cells, Layout layout, Map<String, Long> timedFields) {
        public Output(Edge rows, List<Term> cells, Layout layout) {
            this(rows, cells, layout, Map.of());
        }

        /** See {@link Operation.Write.TimedField}. */
        public Output timedBy(Map<String, Long> leastOffsets) {
            return new Output(rows, cells, layout, leastOffsets);
        }
    }

    private final Endpoint sink;
    private final List<Layout> layouts = new ArrayList<>();
    private final List<Operation.Write.TimedField> timedFields = new ArrayList<>();

    /** Ends the graph's paths to one sink. */
    public static void add(Graph graph, Endpoint sink, List<Output> outputs) {
        WriteNode unused = new WriteNode(graph, sink, outputs);
    }

    private WriteNode(Graph graph, Endpoint sink, List<Output> outputs) {
        super(graph, projected(outputs));
        this.sink = sink;
        for (Output output : outputs) {
            output.timedFields()
                    .forEach((name, offset) ->
                            timedFields.add(new Operation.Write.TimedField(layouts.size(), name, offset)));
            layouts.add(output.layout());
        }
    }

    private static List<Edge> projected(List<Output> outputs) {
        List<Edge> projected = new ArrayList<>();
        for (Output output : outputs) {
            ProjectNode project = new ProjectNode(output.rows());
            for (Term cell : output.cells()) {
                project.add(cell);
            }
            projected.add(output.rows().through(project));
        }
        return projected;
    }

    String name() {
        return sink.name();
    }

    @Override
    boolean setsRowsAside() {
        return false;
    }

    @Override
    void demand() {}

    @Override
    boolean arrange() {
        return true;
    }

    @Override
    Operation operation() {
        return new Operation.Write(sink, layouts, timedFields);
    }
}
