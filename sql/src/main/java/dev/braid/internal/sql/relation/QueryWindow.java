package dev.braid.internal.sql.relation;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Span;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The window of one {@code SELECT}, and how far the planning of it has come. */
public final class QueryWindow {
    private static final List<String> UNITS = List.of("dd", "hh", "mi", "ss", "ms");
    private static final long[] UNIT_MILLIS = {86_400_000, 3_600_000, 60_000, 1_000, 1};

    private final Span span;
    private final long sizeNanos;
    private final long hopNanos;
    private @Nullable Window window;
    private int cell = Windowing.BY_TIME;

    private QueryWindow(Span span, long sizeNanos, long hopNanos) {
        this.span = span;
        this.sizeNanos = sizeNanos;
        this.hopNanos = hopNanos;
    }

    public static boolean isWindow(Formula formula) {
        return formula instanceof Formula.Call call && call.function().endsWith("window");
    }

    /** The window among the items of a {@code GROUP BY}, if there is one. */
    public static @Nullable QueryWindow among(List<Formula> groupBy, Limits limits) {
        QueryWindow found = null;
        for (Formula formula : groupBy) {
            if (isWindow(formula)) {
                if (found != null) {
                    throw formula.span()
                            .error(
                                    ErrorCode.INVALID_QUERY,
                                    "A query can have only one window.",
                                    "Put the first in a subquery.");
                }
                found = read((Formula.Call) formula, limits);
            }
        }
        return found;
    }

    /** Which windows these rows belong to. The first rows that are asked about give the window its zone. */
    public Windowing over(Relation rows) {
        if (!isPlaced()) {
            rows.requireTime(span, "A window");
        }
        if (window == null) {
            window = new Window(sizeNanos, hopNanos, rows.traits().zone());
        }
        return new Windowing(window, cell);
    }

    public Span span() {
        return span;
    }

    /** Whether a step has given each row its one window. */
    public boolean isPlaced() {
        return cell != Windowing.BY_TIME;
    }

    public int cell() {
        return cell;
    }

    public void placeIn(int windowCell) {
        cell = windowCell;
    }

    private static QueryWindow read(Formula.Call call, Limits limits) {
        boolean hopping = call.function().equals("hoppingwindow");
        if (!hopping && !call.function().equals("tumblingwindow")) {
            String written = call.span().text();
            throw call.span()
                    .error(
                            ErrorCode.UNKNOWN_FUNCTION,
                            "There is no window '"
                                    + written.substring(0, written.indexOf('(')).strip() + "'.",
                            "Use TumblingWindow(unit, size) or HoppingWindow(unit, size, hop).");
        }
        List<Formula> arguments = call.operands();
        if (arguments.size() != (hopping ? 3 : 2)) {
            throw call.span()
                    .error(
                            ErrorCode.INVALID_ARGUMENT,
                            hopping
                                    ? "A hopping window takes a unit, a size and a hop."
                                    : "A tumbling window takes a unit and a size.",
                            hopping
                                    ? "Write one like HoppingWindow(ss, 10, 5)."
                                    : "Write one like TumblingWindow(ss, 10).");
        }
        long unitNanos = unitNanos(arguments.get(0));
        long size = nanos(arguments.get(1), unitNanos);
        long hop = hopping ? nanos(arguments.get(2), unitNanos) : size;
        if ((size - 1) / hop + 1 > limits.get(Limit.HOPS)) {
            throw call.span().exceeds("Each record would fall in more windows than", limits, Limit.HOPS);
        }
        return new QueryWindow(call.span(), size, hop);
    }

    private static long unitNanos(Formula unit) {
        int index = unit instanceof Formula.Reference name
                ? UNITS.indexOf(name.name().toLowerCase(Locale.ROOT))
                : -1;
        if (index < 0) {
            throw unit.span()
                    .error(
                            ErrorCode.INVALID_ARGUMENT,
                            unit.span().text() + " is not a window's unit.",
                            "Use dd (days), hh (hours), mi (minutes), ss (seconds) or ms (milliseconds).");
        }
        return UNIT_MILLIS[index] * Times.NANOS_PER_MILLI;
    }

    private static long nanos(Formula amount, long unitNanos) {
        if (amount instanceof Formula.Constant constant
                && constant.value() instanceof Long count
                && count > 0
                && count < Times.END / unitNanos) {
            return count * unitNanos;
        }
        throw amount.span()
                .error(
                        ErrorCode.INVALID_ARGUMENT,
                        amount.span().text() + " cannot be a window's size or hop.",
                        "Write a whole number above 0, for at most 292 years.");
    }
}
