package dev.braid.internal.formats.plugin;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/**
 * Times as text. A row has no type for a time without a zone, so formats that have one give it as ISO 8601 text, which
 * a source's {@code TIMEZONE} then applies to, and take it back from that.
 */
public final class SpelledTimes {
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int LONGEST = "2024-01-31T10:00:00.123456789Z".length();

    private SpelledTimes() {}

    /** As an {@link Instant} is spelled, but for the Z. */
    public static String spell(LocalDateTime time) {
        String text = time.toInstant(ZoneOffset.UTC).toString();
        return text.substring(0, text.length() - 1);
    }

    public static String spell(LocalTime time) {
        return spell(time.atDate(LocalDate.EPOCH)).substring(DATE_LENGTH + 1);
    }

    /** The {@link LocalDate}, {@link LocalDateTime} or {@link Instant} that would be read back as just this text. */
    public static @Nullable Object read(String text) {
        if (text.length() < DATE_LENGTH || text.length() > LONGEST || text.charAt(4) != '-' || text.charAt(7) != '-') {
            return null;
        }
        try {
            if (text.length() == DATE_LENGTH) {
                return LocalDate.parse(text);
            }
            if (text.endsWith("Z")) {
                Instant instant = Instant.parse(text);
                return instant.toString().equals(text) ? instant : null;
            }
            LocalDateTime time = LocalDateTime.parse(text);
            return spell(time).equals(text) ? time : null;
        } catch (DateTimeParseException notATime) {
            return null;
        }
    }
}
