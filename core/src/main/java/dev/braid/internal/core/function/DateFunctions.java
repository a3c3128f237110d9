package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.binary;
import static dev.braid.internal.core.function.ScalarFunction.unary;
import static dev.braid.internal.core.function.ScalarFunction.variadic;
import static dev.braid.internal.core.function.ScalarFunction.withPattern;
import static dev.braid.internal.core.value.Values.text;

import dev.braid.internal.core.function.ScalarFunction.Trait;
import dev.braid.internal.core.time.DatePattern;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;

/** Functions on dates and times. */
final class DateFunctions {
    static final List<ScalarFunction> ALL = List.of(
            withPattern(
                    "to_date(text, pattern)",
                    DatePattern::compile,
                    (pattern, arguments) -> pattern.date(text(arguments[0]))),
            withPattern(
                            "format_time(time, pattern[, zone])",
                            DatePattern::compile,
                            (pattern, arguments) -> pattern.format(time(arguments[0]), zoneAt(2, arguments)))
                    .with(Trait.READS_TIME, Trait.TAKES_ZONE),
            binary(
                            "date_calc(time, duration)",
                            (time, span) -> plainText(time(time).plus(duration(span)), 0))
                    .with(Trait.READS_TIME),
            binary("date_diff(from, to)", (from, to) -> Durations.nanos(Duration.between(time(from), time(to))))
                    .with(Trait.READS_TIME, Trait.READS_SECOND_TIME),
            unary("from_unix_time(seconds)", seconds -> plainText(time(Arithmetic.multiply(seconds, 1000L)), 0)),
            unary("to_seconds(time)", time -> time(time).getEpochSecond()).with(Trait.READS_TIME),
            withPattern(
                            "convert_tz(time, zone)",
                            DateFunctions::zone,
                            (zone, arguments) -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                                    time(arguments[0]).atZone(zone)))
                    .with(Trait.READS_TIME),
            field("hour", ZonedDateTime::getHour),
            field("minute", ZonedDateTime::getMinute),
            field("second", ZonedDateTime::getSecond),
            field("day", ZonedDateTime::getDayOfMonth),
            field("month", ZonedDateTime::getMonthValue),
            field("day_of_week", time -> time.getDayOfWeek().getValue() % 7),
            field("day_of_year", ZonedDateTime::getDayOfYear));

    private DateFunctions() {}

    /** The time in UTC as {@code 2024-01-02 12:00:00}, with so many digits of a second. */
    static String plainText(Instant time, int fractionDigits) {
        String whole = PlainFormat.TO_THE_SECOND.format(time);
        String nanos = Integer.toString(1_000_000_000 + time.get(ChronoField.NANO_OF_SECOND));
        return fractionDigits == 0 ? whole : whole + "." + nanos.substring(1, 1 + fractionDigits);
    }

    private static ScalarFunction field(String name, ToIntFunction<ZonedDateTime> read) {
        return variadic(name + "(time[, zone])", arguments ->
                        (long) read.applyAsInt(time(arguments[0]).atZone(zoneAt(1, arguments))))
                .with(Trait.READS_TIME, Trait.TAKES_ZONE);
    }

    private static Instant time(Object value) {
        return TimeReader.STANDARD.instant(value);
    }

    private static ZoneId zoneAt(int index, Object[] arguments) {
        return index < arguments.length ? zone(text(arguments[index])) : ZoneOffset.UTC;
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new ValueException(Values.describe(name) + " is not a time zone such as Europe/Berlin or +02:00");
        }
    }

    private static Duration duration(Object value) {
        String spelled = text(value).strip();
        boolean negative = spelled.startsWith("-");
        long nanos = Durations.parse(negative ? spelled.substring(1) : spelled)
                .orElseThrow(() -> new ValueException(Values.describe(value) + " is not a duration such as -1h30m"));
        return Duration.ofNanos(negative ? -nanos : nanos);
    }

    private static final class PlainFormat {
        static final DateTimeFormatter TO_THE_SECOND =
                DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    }
}
