package dev.braid.internal.sql.syntax;

import dev.braid.internal.core.plan.Join;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join of what stands before it to {@code right}. A cross join is an inner join with no condition. */
public record JoinClause(
        Span span,
        Form form,
        Join.Type type,
        From right,
        @Nullable Formula on,
        List<Name> using,
        @Nullable Span usingSpan,
        Formula.@Nullable Constant within) {
    public enum Form {
        PLAIN,
        CROSS,
        ONE_TO_ONE,
        AS_OF,
        NEAREST
    }
}
