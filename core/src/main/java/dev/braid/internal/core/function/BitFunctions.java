package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.binary;

import dev.braid.internal.core.value.Values;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** Functions on the bits of 64-bit integers, which {@code & | ^} stand for. */
final class BitFunctions {
    static final List<ScalarFunction> ALL = List.of(
            bitwise("bitand(a, b)", (first, second) -> first & second),
            bitwise("bitor(a, b)", (first, second) -> first | second),
            bitwise("bitxor(a, b)", (first, second) -> first ^ second));

    private BitFunctions() {}

    private static ScalarFunction bitwise(String signature, LongBinaryOperator body) {
        return binary(
                        signature,
                        (first, second) -> body.applyAsLong(Values.wholeNumber(first), Values.wholeNumber(second)))
                .keepingIntegers();
    }
}
