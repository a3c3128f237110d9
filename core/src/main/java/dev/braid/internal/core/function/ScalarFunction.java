package dev.braid.internal.core.function;

import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One function of the library. Its signature, such as {@code substring(text, start[, end])} or {@code concat(value,
 * ...)}, gives its name and how many arguments it takes. Unless it is {@link #special}, a null argument gives null.
 */
public final class ScalarFunction {
    /** Builds one call's evaluator from its arguments'. */
    interface Binder {
        Evaluator bind(List<Evaluator> arguments);
    }

    interface Unary {
        @Nullable
        Object apply(Object value);
    }

    interface Binary {
        @Nullable
        Object apply(Object first, Object second);
    }

    interface Body {
        @Nullable
        Object apply(Object[] arguments);
    }

    interface PatternBody<P> {
        @Nullable
        Object apply(P pattern, Object[] arguments);
    }

    interface NullTolerantBody {
        @Nullable
        Object apply(List<@Nullable Object> arguments);
    }

    /** What a planner has to know of a function. */
    public enum Trait {
        /** Integer arguments give an integer, which decides whether a later {@code /} truncates. */
        KEEPS_INTEGERS,
        /** The first argument is a time, so an event-time field is read in its own format. */
        READS_TIME,
        /** The second argument is a time too. */
        READS_SECOND_TIME,
        /** The last, optional argument is the zone in which the time is read. */
        TAKES_ZONE,
        /** An argument may be {@code *}, the whole record. */
        TAKES_RECORDS,
        /** The arguments come in twos. */
        TAKES_PAIRS,
        /** Each evaluation may give another value, so a plan has to work it out once and keep it in a cell. */
        VARIES
    }

    private static final int PATTERN_ARGUMENT = 1;

    private final String signature;
    private final Binder binder;
    private final Set<Trait> traits;
    private final @Nullable Function<String, ?> compilePattern;

    private ScalarFunction(
            String signature, Binder binder, Set<Trait> traits, @Nullable Function<String, ?> compilePattern) {
        this.signature = signature;
        this.binder = binder;
        this.traits = traits;
        this.compilePattern = compilePattern;
    }

    /** A function that decides for itself which arguments to evaluate, and what null means. */
    static ScalarFunction special(String signature, Binder binder) {
        return new ScalarFunction(signature, binder, Set.of(), null);
    }

    static ScalarFunction unary(String signature, Unary body) {
        return special(signature, arguments -> {
            Evaluator argument = arguments.get(0);
            return row -> {
                Object value = argument.evaluate(row);
                return value == null ? null : body.apply(value);
            };
        });
    }

    static ScalarFunction binary(String signature, Binary body) {
        return special(signature, arguments -> {
            Evaluator left = arguments.get(0);
            Evaluator right = arguments.get(1);
            return row -> {
                Object first = left.evaluate(row);
                Object second = right.evaluate(row);
                return first == null || second == null ? null : body.apply(first, second);
            };
        });
    }

    static ScalarFunction variadic(String signature, Body body) {
        return special(signature, arguments -> strictly(arguments, body));
    }

    /** A function that is given its null arguments. */
    static ScalarFunction nullTolerant(String signature, NullTolerantBody body) {
        return special(signature, arguments -> row -> {
            List<@Nullable Object> values = new ArrayList<>(arguments.size());
            for (Evaluator argument : arguments) {
                values.add(argument.evaluate(row));
            }
            return body.apply(values);
        });
    }

    /** A function whose second argument is a pattern, which is compiled again only when it changes. */
    static <P> ScalarFunction withPattern(String signature, Function<String, P> compile, PatternBody<P> body) {
        Binder binder = arguments -> strictly(arguments, new Body() {
            private @Nullable Object source;
            private @Nullable P compiled;

            @Override
            public @Nullable Object apply(Object[] values) {
                if (compiled == null || !values[PATTERN_ARGUMENT].equals(source)) {
                    compiled = compile.apply(Values.text(values[PATTERN_ARGUMENT]));
                    source = values[PATTERN_ARGUMENT];
                }
                return body.apply(compiled, values);
            }
        });
        return new ScalarFunction(signature, binder, Set.of(), compile);
    }

    ScalarFunction with(Trait... given) {
        return new ScalarFunction(signature, binder, Set.of(given), compilePattern);
    }

    ScalarFunction keepingIntegers() {
        return with(Trait.KEEPS_INTEGERS);
    }

    public String name() {
        return signature.substring(0, signature.indexOf('('));
    }

    public String signature() {
        return signature;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public boolean accepts(int argumentCount) {
        String parameters = signature.substring(signature.indexOf('(') + 1, signature.length() - 1);
        if (parameters.endsWith(", ...")) {
            return argumentCount >= count(parameters) - 1 && (argumentCount % 2 == 0 || !has(Trait.TAKES_PAIRS));
        }
        int optional = parameters.indexOf('[');
        int least = count(optional < 0 ? parameters : parameters.substring(0, optional));
        return argumentCount >= least && argumentCount <= count(parameters);
    }

    /** Throws {@link ValueException} if a literal argument would make every record fail. */
    public void check(List<Expression> arguments) {
        if (compilePattern != null
                && arguments.get(PATTERN_ARGUMENT) instanceof Expression.Literal literal
                && literal.value() != null) {
            Object unused = compilePattern.apply(Values.text(literal.value()));
        }
    }

    public Evaluator bind(List<Evaluator> arguments) {
        return binder.bind(arguments);
    }

    private static int count(String parameters) {
        return parameters.isEmpty() ? 0 : parameters.split(",", -1).length;
    }

    private static Evaluator strictly(List<Evaluator> arguments, Body body) {
        return row -> {
            Object[] values = new Object[arguments.size()];
            for (int index = 0; index < values.length; index++) {
                Object value = arguments.get(index).evaluate(row);
                if (value == null) {
                    return null;
                }
                values[index] = value;
            }
            return body.apply(values);
        };
    }
}
