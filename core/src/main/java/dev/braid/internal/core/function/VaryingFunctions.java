package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.variadic;

import dev.braid.internal.core.function.ScalarFunction.Trait;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** The functions that read the wall clock or chance. */
final class VaryingFunctions {
    static final List<ScalarFunction> ALL = reading(Clock.systemUTC());

    private static final int MOST_FRACTION_DIGITS = 6;

    private VaryingFunctions() {}

    static List<ScalarFunction> reading(Clock clock) {
        return List.of(
                varying("rand()", arguments -> ThreadLocalRandom.current().nextDouble()),
                varying("newuuid()", arguments -> UUID.randomUUID().toString()),
                varying("tstamp()", arguments -> clock.millis()),
                varying("now([digits])", arguments -> now(clock, arguments)),
                varying("current_timestamp([digits])", arguments -> now(clock, arguments)));
    }

    private static ScalarFunction varying(String signature, ScalarFunction.Body body) {
        return variadic(signature, body).with(Trait.VARIES);
    }

    private static String now(Clock clock, Object[] arguments) {
        long digits = arguments.length > 0 ? Values.wholeNumber(arguments[0]) : 0;
        if (digits < 0 || digits > MOST_FRACTION_DIGITS) {
            throw new ValueException("a second can have 0 to " + MOST_FRACTION_DIGITS + " digits");
        }
        return DateFunctions.plainText(clock.instant(), (int) digits);
    }
}
