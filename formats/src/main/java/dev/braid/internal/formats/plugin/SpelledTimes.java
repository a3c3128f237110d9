package dev.braid.internal.formats.plugin;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/**
 * Times as text. A row has no type for a time without a zone, so formats that have one give it as ISO 8601 text, which
 * a source's {@code TIMEZONE} then applies to, and take it back from that.
 */
public final class SpelledTimes {
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int LONGEST = "2024-01-31T10:00:00.123456789Z".length();

    private SpelledTimes() {}

    /** With a space, as the dates and times of a CSV file are respelled, so that the two compare equal. */
    public static String spell(LocalDateTime time) {
        return time.toLocalDate() + " " + spell(time.toLocalTime());
    }

    public static String spell(LocalTime time) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }

    /** The {@link LocalDate}, {@link LocalDateTime} or {@link Instant} that would be read back as just this text. */
    public static @Nullable Object read(String text) {
        if (text.length() < DATE_LENGTH || text.length() > LONGEST || text.charAt(4) != '-' || text.charAt(7) != '-') {
            return null;
        }
        try {
            if (text.length() == DATE_LENGTH) {
                // Far quicker than LocalDate.parse, and this is asked of every cell in a column of dates.
                LocalDate date = LocalDate.of(
                        Integer.parseInt(text, 0, 4, 10),
                        Integer.parseInt(text, 5, 7, 10),
                        Integer.parseInt(text, 8, DATE_LENGTH, 10));
                return date.toString().equals(text) ? date : null;
            }
            if (text.endsWith("Z")) {
                Instant instant = Instant.parse(text);
                return instant.toString().equals(text) ? instant : null;
            }
            LocalDateTime time = LocalDateTime.parse(text.replace(' ', 'T'));
            return spell(time).equals(text) ? time : null;
        } catch (DateTimeException | NumberFormatException notATime) {
            return null;
        }
    }
}
