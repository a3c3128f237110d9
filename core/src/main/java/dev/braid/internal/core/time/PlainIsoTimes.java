package dev.braid.internal.core.time;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for the usual spellings of ISO 8601, read straight from a cell: {@code 2024-12-31 23:59:59}, with or
 * without a T, a fraction, and Z or {@code +01:00}. Whatever it declines goes to {@link IsoTimes}, which has the last word.
 */
final class PlainIsoTimes {
    static final long DECLINED = Long.MIN_VALUE;

    private static final int SECONDS_END = "2024-12-31T23:59:59".length();
    private static final int OFFSET_LENGTH = "+01:00".length();
    private static final int FRACTION_DIGITS = 9;
    private static final int NOT_DIGITS = -1 << 20;

    private PlainIsoTimes() {}

    /** Nanoseconds since the epoch, or {@link #DECLINED}. */
    static long read(byte[] text, int from, int to, ZoneId zone) {
        LocalDateTime local = to - from < SECONDS_END ? null : wholeSeconds(text, from);
        if (local == null) {
            return DECLINED;
        }
        int at = from + SECONDS_END;
        long nanos = 0;
        if (at < to && text[at] == '.') {
            int first = ++at;
            for (int place = 0; place < FRACTION_DIGITS; place++) {
                boolean more = at < to && digit(text, at) >= 0;
                nanos = 10 * nanos + (more ? digit(text, at++) : 0);
            }
            if (at == first) {
                return DECLINED;
            }
        }
        ZoneOffset offset = at == to ? offsetIn(zone, local) : offset(text, at, to);
        return offset == null ? DECLINED : local.toEpochSecond(offset) * Times.NANOS_PER_SECOND + nanos;
    }

    private static @Nullable LocalDateTime wholeSeconds(byte[] text, int at) {
        boolean punctuated = text[at + 4] == '-'
                && text[at + 7] == '-'
                && (text[at + 10] == 'T' || text[at + 10] == ' ')
                && text[at + 13] == ':'
                && text[at + 16] == ':';
        int year = 100 * pair(text, at) + pair(text, at + 2);
        // The first and last years are left out, since there an offset can put a time out of range.
        if (!punctuated || year <= 1678 || year >= 2261) {
            return null;
        }
        try {
            return LocalDateTime.of(
                    year,
                    pair(text, at + 5),
                    pair(text, at + 8),
                    pair(text, at + 11),
                    pair(text, at + 14),
                    pair(text, at + 17));
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** For a time that a change of clocks skips or repeats, this is the offset before it, as in {@code atZone}. */
    private static ZoneOffset offsetIn(ZoneId zone, LocalDateTime local) {
        return zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(local);
    }

    private static @Nullable ZoneOffset offset(byte[] text, int at, int to) {
        if (to - at == 1 && text[at] == 'Z') {
            return ZoneOffset.UTC;
        }
        if (to - at != OFFSET_LENGTH || (text[at] != '+' && text[at] != '-') || text[at + 3] != ':') {
            return null;
        }
        int hours = pair(text, at + 1);
        int minutes = pair(text, at + 4);
        if (hours < 0 || hours > 17 || minutes < 0 || minutes > 59) {
            return null;
        }
        return ZoneOffset.ofTotalSeconds((text[at] == '-' ? -60 : 60) * (60 * hours + minutes));
    }

    /** Far below zero unless both are digits. */
    private static int pair(byte[] text, int at) {
        return 10 * digit(text, at) + digit(text, at + 1);
    }

    private static int digit(byte[] text, int at) {
        return text[at] >= '0' && text[at] <= '9' ? text[at] - '0' : NOT_DIGITS;
    }
}
