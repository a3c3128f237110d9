package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.binary;
import static dev.braid.internal.core.function.ScalarFunction.unary;
import static dev.braid.internal.core.function.ScalarFunction.variadic;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions on numbers. */
final class NumberFunctions {
    static final List<ScalarFunction> ALL = List.of(
            unary("abs(number)", Arithmetic::abs).keepingIntegers(),
            unary("floor(number)", value -> Arithmetic.round(value, 0, RoundingMode.FLOOR))
                    .keepingIntegers(),
            unary("ceil(number)", value -> Arithmetic.round(value, 0, RoundingMode.CEILING))
                    .keepingIntegers(),
            unary("ceiling(number)", value -> Arithmetic.round(value, 0, RoundingMode.CEILING))
                    .keepingIntegers(),
            unary("sign(number)", value -> (long) Numbers.compare(Values.number(value), 0L))
                    .keepingIntegers(),
            variadic("round(number[, digits])", arguments -> round(arguments, RoundingMode.HALF_UP))
                    .keepingIntegers(),
            variadic("trunc(number[, digits])", arguments -> round(arguments, RoundingMode.DOWN))
                    .keepingIntegers(),
            binary("mod(number, divisor)", Arithmetic::remainder).keepingIntegers(),
            variadic("to_decimal(text[, decimalMark])", NumberFunctions::toDecimal));

    private NumberFunctions() {}

    private static Number round(Object[] arguments, RoundingMode mode) {
        return Arithmetic.round(arguments[0], arguments.length > 1 ? Values.wholeNumber(arguments[1]) : 0, mode);
    }

    private static @Nullable Number toDecimal(Object[] arguments) {
        String mark = arguments.length > 1 ? Values.text(arguments[1]) : ".";
        if (!mark.equals(".") && !mark.equals(",")) {
            throw new ValueException("the decimal mark must be '.' or ','");
        }
        if (arguments[0] instanceof Number number) {
            return Numbers.narrow(Numbers.decimal(number));
        }
        String text = Values.text(arguments[0]);
        return text.isBlank() ? null : Money.read(text, mark.charAt(0));
    }
}
