package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.binary;
import static dev.braid.internal.core.function.ScalarFunction.unary;
import static dev.braid.internal.core.function.ScalarFunction.variadic;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Functions in floating point. {@link StrictMath} gives the same bits on every machine, which {@link Math} need not. */
final class MathFunctions {
    static final List<ScalarFunction> ALL = List.of(
            ofOne("sqrt(number)", StrictMath::sqrt),
            ofOne("exp(number)", StrictMath::exp),
            ofOne("ln(number)", StrictMath::log),
            variadic("log(number[, number])", MathFunctions::logarithm),
            ofTwo("pow(base, exponent)", StrictMath::pow),
            ofTwo("power(base, exponent)", StrictMath::pow),
            ofOne("sin(radians)", StrictMath::sin),
            ofOne("cos(radians)", StrictMath::cos),
            ofOne("tan(radians)", StrictMath::tan),
            ofOne("asin(number)", StrictMath::asin),
            ofOne("acos(number)", StrictMath::acos),
            ofOne("atan(number)", StrictMath::atan),
            ofTwo("atan2(y, x)", StrictMath::atan2),
            variadic("pi()", arguments -> Math.PI));

    private MathFunctions() {}

    private static ScalarFunction ofOne(String signature, DoubleUnaryOperator body) {
        return unary(signature, value -> Numbers.finite(body.applyAsDouble(inexact(value))));
    }

    private static ScalarFunction ofTwo(String signature, DoubleBinaryOperator body) {
        return binary(
                signature, (first, second) -> Numbers.finite(body.applyAsDouble(inexact(first), inexact(second))));
    }

    private static double logarithm(Object[] arguments) {
        double base = arguments.length > 1 ? inexact(arguments[0]) : 10;
        double number = inexact(arguments[arguments.length - 1]);
        double quotient = Numbers.finite(StrictMath.log10(number) / Numbers.finite(StrictMath.log10(base)));
        // The quotient can miss a whole power by a bit, and floor(log(5, 125)) would then be wrong.
        double whole = Math.rint(quotient);
        return StrictMath.pow(base, whole) == number ? whole : quotient;
    }

    private static double inexact(Object value) {
        return Numbers.finite(Values.number(value).doubleValue());
    }
}
