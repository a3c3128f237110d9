package dev.braid.internal.diagnosis.search;

import dev.braid.internal.core.expression.Expression;
import java.util.BitSet;

/** The cells that an expression reads. */
final class Slots {
    private Slots() {}

    static BitSet of(Expression expression) {
        BitSet slots = new BitSet();
        if (expression instanceof Expression.Column column) {
            slots.set(column.slot());
        } else if (expression instanceof Expression.Call call) {
            call.arguments().forEach(argument -> slots.or(of(argument)));
        } else if (expression instanceof Expression.Cast cast) {
            slots.or(of(cast.operand()));
        } else if (expression instanceof Expression.SpelledLike spelled) {
            slots.or(of(spelled.operand()));
        }
        return slots;
    }
}
