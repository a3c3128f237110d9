package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.binary;
import static dev.braid.internal.core.function.ScalarFunction.nullTolerant;
import static dev.braid.internal.core.function.ScalarFunction.unary;
import static dev.braid.internal.core.function.ScalarFunction.variadic;
import static dev.braid.internal.core.value.Values.text;

import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Functions that build, read and order arrays. */
final class ArrayFunctions {
    static final List<ScalarFunction> ALL = List.of(
            nullTolerant("cardinality(array)", arguments ->
                    (long) orEmpty(arguments.get(0)).size()),
            nullTolerant("array_create(value, ...)", ArrayFunctions::create),
            nullTolerant("array_concat(array, ...)", ArrayFunctions::concat),
            binary("element_at(container, index)", OperatorFunctions::element),
            unary("array_max(array)", array -> extreme(array, ArrayFunctions.ORDER)),
            unary("array_min(array)", array -> extreme(array, ArrayFunctions.ORDER.reversed())),
            unary("array_flatten(array)", ArrayFunctions::flatten),
            unary("array_sort(array)", ArrayFunctions::sort),
            variadic("array_join(array, separator[, nullText])", ArrayFunctions::join),
            variadic("sequence(from, to[, step])", ArrayFunctions::sequence));

    private static final Comparator<Object> ORDER = Comparator.comparing(Comparisons::sortable, Comparisons::order);

    private ArrayFunctions() {}

    static List<?> orEmpty(@Nullable Object array) {
        return array == null ? List.of() : Values.array(array);
    }

    static List<@Nullable Object> concat(List<@Nullable Object> arrays) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object array : arrays) {
            elements.addAll(orEmpty(array));
        }
        return elements;
    }

    private static @Nullable Object create(List<@Nullable Object> values) {
        List<Object> present = withoutNulls(values);
        return present.isEmpty() ? null : present;
    }

    private static List<Object> withoutNulls(List<?> elements) {
        List<Object> present = new ArrayList<>(elements);
        present.removeIf(Objects::isNull);
        return present;
    }

    private static @Nullable Object extreme(Object array, Comparator<Object> order) {
        List<Object> present = withoutNulls(Values.array(array));
        return present.isEmpty() ? null : Collections.max(present, order);
    }

    private static Object flatten(Object array) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : Values.array(array)) {
            if (element instanceof List<?> inner) {
                elements.addAll(inner);
            } else {
                elements.add(element);
            }
        }
        return elements;
    }

    private static Object sort(Object array) {
        List<@Nullable Object> elements = new ArrayList<>(Values.array(array));
        elements.sort(Comparator.nullsLast(ORDER));
        return elements;
    }

    private static String join(Object[] arguments) {
        String separator = text(arguments[1]);
        String nullText = arguments.length > 2 ? text(arguments[2]) : null;
        StringJoiner joined = new StringJoiner(separator);
        long added = 0;
        for (Object element : Values.array(arguments[0])) {
            String spelled = element == null ? nullText : text(element);
            if (spelled != null) {
                added += (long) separator.length() + (element == null ? spelled.length() : 0);
                Sizes.checkAddedCharacters(added);
                joined.add(spelled);
            }
        }
        return joined.toString();
    }

    private static List<Long> sequence(Object[] arguments) {
        long from = Values.wholeNumber(arguments[0]);
        long to = Values.wholeNumber(arguments[1]);
        long towards = from <= to ? 1 : -1;
        long step = arguments.length > 2 ? Values.wholeNumber(arguments[2]) : towards;
        if (step == 0 || (from != to && Long.signum(step) != towards)) {
            throw new ValueException("a step of " + step + " does not lead from " + from + " to " + to);
        }
        BigInteger distance = BigInteger.valueOf(to).subtract(BigInteger.valueOf(from));
        int count = Sizes.elements(distance.divide(BigInteger.valueOf(step)).add(BigInteger.ONE));
        List<Long> numbers = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            numbers.add(from + index * step);
        }
        return numbers;
    }
}
