package dev.braid.internal.sql.bind;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.sql.schema.TimeField;
import dev.braid.internal.sql.schema.Value;
import dev.braid.internal.sql.syntax.Formula;
import java.util.Map;
import java.util.Set;

/** The functions that read a row's time, window or stream. */
final class RowFunctions {
    private RowFunctions() {}

    static Value bind(Formula.Call call, Clause clause) {
        if (call.function().equals("meta")) {
            return meta(call);
        }
        if (!call.operands().isEmpty()) {
            throw Calls.wrongCount(call, call.function() + "()");
        }
        WindowCells window = clause.window();
        if (call.function().equals("event_time") && (window == null || !window.givesTime())) {
            return rowTime(call, clause);
        }
        if (window == null) {
            throw call.span()
                    .error(
                            ErrorCode.INVALID_QUERY,
                            call.function() + "() needs a window, and the rows here have none.",
                            "Use it after the joins of a query with a window, such as GROUP BY TumblingWindow(ss, 10).");
        }
        boolean start = call.function().equals("window_start");
        requireTime(call, clause);
        return epochMillis(window.edge(start), window.edgeGap(start));
    }

    private static Value rowTime(Formula.Call call, Clause clause) {
        requireTime(call, clause);
        if (clause.window() instanceof WindowCells.Tagged window) {
            return epochMillis(new Expression.Column(window.timeCell()), Gap.ANY);
        }
        return epochMillis(new Expression.RowTime(), Gap.within(Times.NANOS_PER_MILLI));
    }

    private static void requireTime(Formula.Call call, Clause clause) {
        if (!clause.timed()) {
            throw call.span()
                    .error(
                            ErrorCode.NEEDS_EVENT_TIME,
                            call.function() + "() needs an event time, and the rows here have none.",
                            "Name the stream's time field with TIMESTAMP=\"field\".");
        }
    }

    private static Value epochMillis(Expression expression, Gap gap) {
        return new Value(expression, Value.Kind.UNKNOWN, Set.of(), new TimeField(TimeFormat.STANDARD, gap, false));
    }

    private static Value meta(Formula.Call call) {
        if (call.operands().size() == 1
                && call.operands().get(0) instanceof Formula.Reference key
                && key.name().equalsIgnoreCase("source")) {
            // The graph fills in the names once it has numbered the steps.
            return Value.of(new Expression.StreamName(Map.of()));
        }
        throw call.span()
                .error(ErrorCode.INVALID_ARGUMENT, "meta knows only a record's source.", "Write meta(source).");
    }
}
