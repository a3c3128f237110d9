package dev.braid.internal.sql.query;

import dev.braid.connector.Layout;
import dev.braid.internal.core.expression.DocumentPart;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.sql.graph.ComputeNode;
import dev.braid.internal.sql.graph.Graph;
import dev.braid.internal.sql.graph.RejectsNode;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.graph.WriteNode;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.Traits;
import dev.braid.internal.sql.schema.Overlay;
import dev.braid.internal.sql.schema.Part;
import dev.braid.internal.sql.schema.Schema;
import dev.braid.internal.sql.schema.Value;
import java.time.ZoneOffset;
import java.util.List;

/** Makes what a rule's actions are given: rows in the layout {@link Layout.Results}. */
final class Results {
    private Results() {}

    /** The row is worked out once, however many actions there are. */
    static WriteNode.Output of(Relation rows, Expression printed, Term result) {
        ComputeNode step = new ComputeNode(rows.edge());
        Term row = new Term(new Expression.Column(step.compute(new Term(printed, "SELECT"))), "SELECT");
        Term identity = new Term(new Expression.Column(step.computeIfUsed(result)), result.text());
        return new WriteNode.Output(rows.after(step).edge(), List.of(row, identity), new Layout.Results());
    }

    /** Each row as a result of its own. */
    static WriteNode.Output rowByRow(Relation rows) {
        List<DocumentPart> parts = Overlay.parts(List.of(rows.schema()), List.of());
        return of(rows, new Expression.Document(parts, Expression.Document.Style.PRINTED), RuleStreams.SERIAL)
                .with(rows.schema().provenance().expressions());
    }

    /** A result <code>{"error": text}</code> for each record that is malformed, or fails in any step so far. */
    static WriteNode.Output errors(Graph graph) {
        RejectsNode rejects = RejectsNode.ofEveryStep(graph);
        Value detail = Value.ofCell(rejects.cellOf("detail"), Value.Kind.UNKNOWN);
        Schema schema = new Schema(List.of(new Part.Column("error", detail, "", Part.Column.Role.FIELD)));
        Relation lines = Relation.of(rejects, schema, "errors", Traits.ofSource(false, false, ZoneOffset.UTC));
        Expression isError = new Expression.Call(
                "in",
                new Expression.Column(rejects.cellOf("reason")),
                new Expression.Literal(Outcome.FAILED.label()),
                new Expression.Literal(Outcome.MALFORMED.label()));
        return rowByRow(
                lines.after(RowNode.filter(lines.edge(), new Term(isError, "reason IN ('failed', 'malformed')"))));
    }
}
