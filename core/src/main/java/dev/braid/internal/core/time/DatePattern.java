package dev.braid.internal.core.time;

import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A date or time pattern such as {@code dd/MM/yyyy HH:mm}, read strictly and in English on every machine. */
public final class DatePattern {
    private static final List<ChronoField> PARTS_OF_A_DAY = List.of(
            ChronoField.HOUR_OF_DAY,
            ChronoField.HOUR_OF_AMPM,
            ChronoField.MINUTE_OF_HOUR,
            ChronoField.SECOND_OF_MINUTE);

    private final String pattern;
    private final DateTimeFormatter formatter;

    private DatePattern(String pattern, DateTimeFormatter formatter) {
        this.pattern = pattern;
        this.formatter = formatter;
    }

    /** Throws a {@link ValueException} that says what is wrong with the pattern and what to write instead. */
    public static DatePattern compile(String pattern) {
        refuseLikelySlips(pattern);
        try {
            return new DatePattern(
                    pattern,
                    new DateTimeFormatterBuilder()
                            .parseCaseInsensitive()
                            .appendPattern(pattern)
                            // Strict parsing refuses 31 February, but needs an era to make a date of yyyy.
                            .parseDefaulting(ChronoField.ERA, 1)
                            .toFormatter(Locale.US)
                            .withResolverStyle(ResolverStyle.STRICT));
        } catch (IllegalArgumentException e) {
            throw new ValueException("'" + pattern + "' is not a date pattern (" + e.getMessage()
                    + "); write one like yyyy-MM-dd HH:mm:ss");
        }
    }

    /** These slips give wrong dates rather than errors, so they are caught before any record is read. */
    private static void refuseLikelySlips(String pattern) {
        String letters = pattern.replaceAll("'[^']*'", "");
        boolean hasMonth = letters.contains("M") || letters.contains("L");
        boolean hasHour = letters.matches(".*[HhKk].*");
        boolean monthFollowsHour = letters.matches(".*[HhKk]:?M.*");
        String slip = null;
        if (letters.matches(".*([yud][^a-zA-Z]*m|m[^a-zA-Z]*[yud]).*") && (!hasMonth || !hasHour || monthFollowsHour)) {
            slip = "mm means minutes; write MM for the month";
        } else if (monthFollowsHour && !letters.contains("m")) {
            slip = "MM means the month; write mm for minutes";
        } else if (letters.contains("Y") && !letters.contains("w")) {
            slip = "YYYY means the year of the week; write yyyy for the year";
        } else if (letters.contains("D") && hasMonth) {
            slip = "DD means the day of the year; write dd for the day of the month";
        } else if (letters.contains("h") && !letters.contains("a")) {
            slip = "hh means 1 to 12; write HH for 0 to 23, or add a for AM and PM";
        } else if (letters.matches(".*m[^a-zA-Z]*S.*") && !letters.contains("s")) {
            slip = "SS means a fraction of a second; write ss for seconds";
        }
        if (slip != null) {
            throw new ValueException("in the date pattern '" + pattern + "', " + slip);
        }
    }

    /** Text that does not fit the pattern may be ISO 8601, since that is how a CSV column of dates is given. */
    public LocalDate date(String text) {
        try {
            return dateOf(parse(text), text);
        } catch (ValueException e) {
            if (IsoTimes.read(text, ZoneOffset.UTC) == null) {
                throw e;
            }
            return LocalDate.parse(text.substring(0, IsoTimes.DATE_LENGTH));
        }
    }

    /** Text without a time of day means its start, and text without an offset is in {@code zone}. */
    public Instant instant(String text, ZoneId zone) {
        TemporalAccessor parsed = parse(text);
        if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
            return Instant.from(parsed);
        }

        ZoneId stated = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), zone);
        return dateOf(parsed, text).atTime(timeOf(parsed, text)).atZone(stated).toInstant();
    }

    public String format(Instant instant, ZoneId zone) {
        return formatter.format(instant.atZone(zone));
    }

    private TemporalAccessor parse(String text) {
        try {
            return formatter.parse(text.strip());
        } catch (DateTimeException e) {
            throw new ValueException(Values.describe(text) + " is not a date of the pattern " + pattern);
        }
    }

    /** The JDK drops parts that do not make a time of day, such as minutes with no hour, and says nothing. */
    private LocalTime timeOf(TemporalAccessor parsed, String text) {
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time != null) {
            return time;
        }
        for (ChronoField part : PARTS_OF_A_DAY) {
            if (parsed.isSupported(part)) {
                throw new ValueException(
                        "the pattern " + pattern + " finds only part of a time of day in " + Values.describe(text));
            }
        }
        return LocalTime.MIDNIGHT;
    }

    private LocalDate dateOf(TemporalAccessor parsed, String text) {
        LocalDate date = parsed.query(TemporalQueries.localDate());
        if (date == null) {
            throw new ValueException(
                    "the pattern " + pattern + " finds no year, month and day in " + Values.describe(text));
        }
        return date;
    }
}
