package dev.braid.internal.sql.bind;

import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers the functions that follow rows from some clause on, and so need a step at that point of the query. */
public interface StepCalls {
    List<String> FUNCTIONS =
            List.of("last_hit_count", "last_hit_time", "last_agg_hit_count", "last_agg_hit_time", "row_number");

    StepCalls NONE = (call, clause, binder) -> null;

    /** The value of a call that has no arguments; nothing if the function cannot stand in that clause. */
    @Nullable
    Value bind(Formula.Suffixed call, Clause clause, Binder binder);
}
