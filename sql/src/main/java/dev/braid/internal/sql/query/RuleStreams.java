package dev.braid.internal.sql.query;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.sql.bind.Dialect;
import dev.braid.internal.sql.graph.ComputeNode;
import dev.braid.internal.sql.graph.RowNode;
import dev.braid.internal.sql.relation.Relation;
import dev.braid.internal.sql.relation.Traits;
import dev.braid.internal.sql.schema.Provenance;
import dev.braid.internal.sql.schema.Schema;
import dev.braid.internal.sql.schema.Scope;
import dev.braid.internal.sql.schema.Value;
import java.util.ArrayList;
import java.util.List;

/** What a rule does to each of its streams before the query reads it, and how its records are told apart later. */
final class RuleStreams {
    /** A value that differs from the row before's. */
    static final Term SERIAL = new Term(new Expression.Call("serial number"), "the result");

    private RuleStreams() {}

    /** Puts a stream with event time in order, and numbers its records. A script's stream stays as it is. */
    static Relation prepare(Dialect dialect, Relation stream) {
        if (!dialect.isRule()) {
            return stream;
        }
        boolean hasEventTime = stream.traits().timing() == Traits.Timing.TIMED;
        Relation rows = hasEventTime ? stream.after(RowNode.inTimeOrder(stream.edge())) : stream;
        ComputeNode numbered = new ComputeNode(rows.edge());
        Value serial = Value.ofCell(numbered.computeIfUsed(SERIAL), Value.Kind.UNKNOWN);
        Schema schema =
                rows.schema().with(new Provenance(rows.schema().provenance().metadata(), serial));
        return rows.after(numbered).with(Scope.of(rows.alias(), rows.declaredName(), schema));
    }

    /** What is the same for the rows that one record of a stream gives by being joined to tables. */
    static Term recordOf(Scope scope) {
        List<Value> serials = new ArrayList<>();
        for (Scope.Member input : scope.members()) {
            Value serial = input.schema().provenance().serial();
            if (serial != null) {
                serials.add(serial);
            }
        }
        if (scope.members().size() == 1 || serials.size() != 1) {
            return SERIAL;
        }
        // A table's row that matched nothing has no record.
        return new Term(
                serials.get(0).orIfMissing(Value.of(SERIAL.expression())).expression(), SERIAL.text());
    }
}
