package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.withPattern;

import dev.braid.internal.core.time.DatePattern;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.Values;
import java.time.ZoneOffset;
import java.util.List;

/** Functions on dates and times. */
final class DateFunctions {
    static final List<ScalarFunction> ALL = List.of(
            withPattern(
                    "to_date(text, pattern)",
                    DatePattern::compile,
                    (pattern, arguments) -> pattern.date(Values.text(arguments[0]))),
            withPattern(
                    "format_time(time, pattern)",
                    DatePattern::compile,
                    (pattern, arguments) -> pattern.format(TimeReader.STANDARD.instant(arguments[0]), ZoneOffset.UTC)));

    private DateFunctions() {}
}
