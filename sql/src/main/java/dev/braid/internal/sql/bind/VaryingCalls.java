package dev.braid.internal.sql.bind;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.function.ScalarFunction;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.sql.graph.ComputeNode;
import dev.braid.internal.sql.graph.Edge;
import dev.braid.internal.sql.graph.Graph;
import dev.braid.internal.sql.graph.Node;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Span;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The calls of one {@code SELECT} to functions such as {@code rand} and {@code now}. Keys, sorts and aliases evaluate
 * an expression more than once, so each call is worked out by a step of its own, and the query reads its cell.
 */
public final class VaryingCalls {

    private record Cell(int number, Term term) {}

    private final Graph graph;
    private final Map<Span, Cell> perRecord = new LinkedHashMap<>();
    private final Map<Span, Cell> perResult = new LinkedHashMap<>();

    public VaryingCalls(Graph graph) {
        this.graph = graph;
    }

    public boolean isEmpty() {
        return perRecord.isEmpty() && perResult.isEmpty();
    }

    /** The step that goes before {@code WHERE}. */
    public Node forRecords(Edge input) {
        return step(input, perRecord);
    }

    /** The step that goes after the window or the grouping. */
    public Node forResults(Edge input) {
        return step(input, perResult);
    }

    Value bind(Formula.Call call, ScalarFunction function, Clause clause) {
        boolean ofRecords = clause.readsRecords() || perRecord.containsKey(call.span());
        if (!clause.readsRecords() && !clause.readsResults()) {
            throw refused(call, clause);
        }
        Cell cell = (ofRecords ? perRecord : perResult)
                .computeIfAbsent(call.span(), span -> new Cell(graph.newCell(span.text()), checked(call, function)));
        return Value.of(new Expression.Column(cell.number()));
    }

    static BraidException refused(Formula.Call call, Clause clause) {
        return call.span()
                .error(
                        ErrorCode.INVALID_QUERY,
                        call.span().text() + " changes each time it is read, so it cannot be used in " + clause.name()
                                + ".",
                        "Give it a name in a subquery, and use that here.");
    }

    /** The arguments are constants, so a call that works once here cannot fail later. */
    private static Term checked(Formula.Call call, ScalarFunction function) {
        List<Expression> arguments = new ArrayList<>();
        for (Formula operand : call.operands()) {
            arguments.add(new Expression.Literal(Calls.constant(operand, function.signature())));
        }
        Expression expression = new Expression.Call(call.function(), arguments);
        try {
            Object unused = Evaluators.compile(expression).evaluate(RowBuilder.emptyRow());
        } catch (ValueException e) {
            throw Calls.refused(call.span(), e, "Write " + function.signature() + ".");
        }
        return new Term(expression, call.span().text());
    }

    private static Node step(Edge input, Map<Span, Cell> cells) {
        ComputeNode step = new ComputeNode(input);
        for (Cell cell : cells.values()) {
            step.computeOnce(cell.number(), cell.term());
        }
        return step;
    }
}
