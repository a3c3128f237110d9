package dev.braid.internal.runtime.model;

import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.runtime.harness.Fact;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The meaning of the few expressions, keys, aggregates and windows that the tests use. */
final class Meaning {
    /** Sorting is stable, so ties stay in the order of position. */
    static final Comparator<Fact> BY_TIME = Comparator.comparingLong(Fact::time);

    private Meaning() {}

    /** Throws {@link ArithmeticException} where the expression fails. A datetime is its nanoseconds. */
    static Object evaluate(Term term, Fact fact) {
        return evaluate(term.expression(), fact);
    }

    private static Object evaluate(Expression expression, Fact fact) {
        if (expression instanceof Expression.Column column) {
            return fact.cell(column.slot());
        }
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        if (expression instanceof Expression.Cast cast) {
            return evaluate(cast.operand(), fact);
        }
        Expression.Call call = (Expression.Call) expression;
        Long first = (Long) evaluate(call.arguments().get(0), fact);
        Long second = (Long) evaluate(call.arguments().get(1), fact);
        if (first == null || second == null) {
            return null;
        }
        return switch (call.function()) {
            case "+" -> first + second;
            case "-" -> first - second;
            case "div" -> first / second;
            case ">=" -> first >= second;
            default -> throw new IllegalArgumentException("the model does not know " + call.function());
        };
    }

    static boolean holds(Term condition, Fact fact) {
        return evaluate(condition, fact) instanceof Boolean truth && truth;
    }

    static boolean anyFails(List<Term> terms, Fact fact) {
        try {
            terms.forEach(term -> evaluate(term, fact));
            return false;
        } catch (ArithmeticException e) {
            return true;
        }
    }

    /** Each part in its shortest spelling, or null. */
    static List<String> key(List<Term> parts, Fact fact) {
        List<String> key = new ArrayList<>();
        for (Term part : parts) {
            Object value = evaluate(part, fact);
            key.add(
                    value instanceof BigDecimal decimal
                            ? decimal.stripTrailingZeros().toPlainString()
                            : Objects.toString(value, null));
        }
        return key;
    }

    static Object aggregate(AggregateCall call, List<Fact> facts) {
        Stream<Object> arguments = facts.stream().map(fact -> evaluate(call.argument(), fact));
        List<Object> values = (call.distinct() ? arguments.distinct() : arguments).toList();
        Stream<Long> numbers = values.stream().filter(Objects::nonNull).map(Long.class::cast);
        return switch (call.function()) {
            case "collect" -> values;
            case "count" -> values.stream().filter(Objects::nonNull).count();
            case "sum" -> numbers.reduce(Long::sum).orElse(null);
            case "min" -> numbers.reduce(Long::min).orElse(null);
            case "max" -> numbers.reduce(Long::max).orElse(null);
            default -> throw new IllegalArgumentException("the model does not know " + call.function());
        };
    }

    static List<Term> arguments(List<AggregateCall> calls) {
        return calls.stream().map(AggregateCall::argument).toList();
    }

    /** The ends of the fact's windows, found by trying every instant. */
    static List<Long> windowsOf(Fact fact, Windowing windowing) {
        if (windowing.slot() != Windowing.BY_TIME) {
            return List.of((Long) fact.cell(windowing.slot()));
        }
        return LongStream.rangeClosed(
                        fact.time() + 1, fact.time() + windowing.window().sizeNanos())
                .filter(end -> end % windowing.window().hopNanos() == 0)
                .boxed()
                .toList();
    }

    /** The facts of each window that has any, by the window's end. */
    static NavigableMap<Long, List<Fact>> byWindow(List<Fact> facts, Windowing windowing) {
        NavigableMap<Long, List<Fact>> windows = new TreeMap<>();
        for (Fact fact : facts) {
            for (long end : windowsOf(fact, windowing)) {
                windows.computeIfAbsent(end, unused -> new ArrayList<>()).add(fact);
            }
        }
        return windows;
    }

    static List<Object> cellsOrNulls(Fact fact, int width) {
        return fact == null ? Collections.nCopies(width, null) : fact.cells();
    }
}
