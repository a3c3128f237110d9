package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.binary;
import static dev.braid.internal.core.function.ScalarFunction.special;
import static dev.braid.internal.core.function.ScalarFunction.unary;

import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that are written as symbols. */
final class OperatorFunctions {
    static final List<ScalarFunction> ALL = List.of(
            binary("+(a, b)", Arithmetic::add).keepingIntegers(),
            binary("-(a, b)", Arithmetic::subtract).keepingIntegers(),
            binary("*(a, b)", Arithmetic::multiply).keepingIntegers(),
            binary("/(a, b)", Arithmetic::divide),
            binary("quotient(a, b)", Arithmetic::divideOrApproximate),
            binary("div(a, b)", Arithmetic::divideWhole).keepingIntegers(),
            binary("%(a, b)", Arithmetic::remainder).keepingIntegers(),
            unary("negate(a)", Arithmetic::negate).keepingIntegers(),
            binary("=(a, b)", Comparisons::equal),
            binary("<>(a, b)", (first, second) -> !Comparisons.equal(first, second)),
            binary("<(a, b)", (first, second) -> Comparisons.compare(first, second) < 0),
            binary("<=(a, b)", (first, second) -> Comparisons.compare(first, second) <= 0),
            binary(">(a, b)", (first, second) -> Comparisons.compare(first, second) > 0),
            binary(">=(a, b)", (first, second) -> Comparisons.compare(first, second) >= 0),
            binary("||(a, b)", (first, second) -> Values.text(first) + Values.text(second)),
            binary("like(text, pattern)", (text, pattern) -> Like.matches(Values.text(text), Values.text(pattern))),
            binary("->(object, name)", OperatorFunctions::member),
            binary("[](container, index)", OperatorFunctions::element),
            special(
                    "[:](array, from, to)",
                    arguments -> row -> slice(
                            arguments.get(0).evaluate(row),
                            arguments.get(1).evaluate(row),
                            arguments.get(2).evaluate(row))));

    private OperatorFunctions() {}

    private static @Nullable Object member(Object object, Object name) {
        Map<?, ?> members = Values.object(object);
        String wanted = Values.text(name);
        if (members.containsKey(wanted)) {
            return members.get(wanted);
        }
        String folded = Spelling.fold(wanted);
        Object found = null;
        for (Map.Entry<?, ?> member : members.entrySet()) {
            if (Spelling.fold(member.getKey().toString()).equals(folded)) {
                found = member.getValue();
            }
        }
        return found;
    }

    static @Nullable Object element(Object container, Object index) {
        if (container instanceof Map) {
            return member(container, index);
        }
        List<?> elements = Values.array(container);
        return elements.get(position(index, elements, elements.size() - 1));
    }

    private static @Nullable Object slice(@Nullable Object array, @Nullable Object from, @Nullable Object to) {
        if (array == null) {
            return null;
        }
        List<?> elements = Values.array(array);
        int start = from == null ? 0 : position(from, elements, elements.size());
        int end = to == null ? elements.size() : position(to, elements, elements.size());
        return elements.subList(start, Math.max(start, end));
    }

    private static int position(Object index, List<?> elements, int highest) {
        long given = Values.wholeNumber(index);
        long position = given < 0 ? given + elements.size() : given;
        if (position < 0 || position > highest) {
            throw new ValueException("index " + given + " is outside an array of " + elements.size());
        }
        return (int) position;
    }
}
