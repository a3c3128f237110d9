package dev.braid.internal.sql.bind;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.function.Casts;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Span;

/** Binds {@code CAST} and typed literals. */
final class Conversions {
    private Conversions() {}

    static Value bind(Formula.Conversion conversion, Value operand) {
        DataType type = conversion.type();
        if (operand.expression() instanceof Expression.Literal literal && literal.value() != null) {
            try {
                Object unused = Casts.cast(literal.value(), type, TimeReader.STANDARD);
            } catch (ValueException e) {
                throw Calls.refused(conversion.span(), e, "Write a value that can be a " + type + ".");
            }
        }
        boolean toTime = type == DataType.DATETIME || type == DataType.DATE;
        Expression from = toTime && operand.hasMixedSpellings() ? operand.asDatetime() : operand.expression();
        Expression cast = new Expression.Cast(from, type, operand.format());
        if (conversion.scale() != null) {
            Expression rounded = new Expression.Call("round", cast, new Expression.Literal(conversion.scale()));
            return Value.of(new Expression.Cast(rounded, type, TimeFormat.STANDARD));
        }
        if (type == DataType.DATETIME) {
            return new Value(cast, Value.Kind.DATETIME, operand.origins(), operand.time());
        }
        return Value.of(cast, Value.Kind.of(type));
    }

    /** A text that is compared with a time: in the field's own pattern, or else in ISO 8601, and in its zone. */
    static Expression timeLiteral(Span span, String text, TimeFormat format) {
        try {
            return new Expression.Literal(new TimeReader(format).instant(text));
        } catch (ValueException notInPattern) {
            try {
                return new Expression.Literal(
                        new TimeReader(new TimeFormat(format.unit(), null, format.zone())).instant(text));
            } catch (ValueException e) {
                throw Calls.refused(span, e, "Write a time like '2024-03-01 12:00:00'.");
            }
        }
    }
}
