package dev.braid.internal.sql.query;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.sql.bind.Binder;
import dev.braid.internal.sql.graph.ComputeNode;
import dev.braid.internal.sql.schema.OpenFields;
import dev.braid.internal.sql.schema.Part;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Query;
import org.jspecify.annotations.Nullable;

/** The fields of the object that {@code extract} spreads into columns. Its text is how the query wrote the call. */
record Extraction(Expression whole, String text) implements OpenFields {
    private static final String FUNCTION = "extract";

    /** What the item stands for, if it is a call to {@code extract}. */
    static Part.@Nullable Open of(Query.ValueItem item, Binder binder) {
        if (!(item.formula() instanceof Formula.Call call) || !call.function().equals(FUNCTION)) {
            return null;
        }
        if (item.alias() != null || call.distinct() || call.operands().size() != 1) {
            throw call.span()
                    .error(
                            ErrorCode.INVALID_ARGUMENT,
                            "extract takes one object, whose fields name the columns.",
                            "Write extract(object), with no alias.");
        }
        Expression object = binder.value(call.operands().get(0)).expression();
        Expression checked = new Expression.Cast(object, DataType.STRUCT, TimeFormat.STANDARD);
        return new Part.Open(new Extraction(checked, call.span().text()), FUNCTION);
    }

    boolean isInCell() {
        return whole instanceof Expression.Column;
    }

    /** The same fields, from an object that the step works out once. */
    Part computedBy(ComputeNode step) {
        Expression cell = new Expression.Column(step.compute(new Term(whole, text)));
        return new Part.Open(new Extraction(cell, text), FUNCTION);
    }

    @Override
    public Value field(String name) {
        return Value.of(new Expression.Call("->", whole, new Expression.Literal(name)));
    }
}
