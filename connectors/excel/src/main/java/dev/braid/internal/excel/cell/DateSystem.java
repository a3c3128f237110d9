package dev.braid.internal.excel.cell;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** A workbook's dates are numbers of days, counted in one of two ways. */
public enum DateSystem {
    /** Counts 29 February 1900, which never was, so the days before it are one out. */
    FROM_1900("1899-12-30T00:00:00"),
    FROM_1904("1904-01-01T00:00:00");

    public static final long MILLIS_PER_DAY = 86_400_000;

    private static final int FALSE_LEAP_DAY = 60;
    private static final int LAST_YEAR = 9999;
    private static final double BEYOND_EVERY_DATE = 4e6;

    private final LocalDateTime origin;

    DateSystem(String origin) {
        this.origin = LocalDateTime.parse(origin);
    }

    /** To the nearest millisecond, which is all that a sheet shows; null if the number is no date. */
    public @Nullable LocalDateTime time(double days) {
        if (Math.abs(days) > BEYOND_EVERY_DATE || (this == FROM_1900 && Math.floor(days) == FALSE_LEAP_DAY)) {
            return null;
        }
        boolean isOneOut = this == FROM_1900 && days >= 1 && days < FALSE_LEAP_DAY;
        LocalDateTime time = origin.plus(Duration.ofMillis(Math.round(days * MILLIS_PER_DAY)))
                .plusDays(isOneOut ? 1 : 0);
        return time.getYear() < 1 || time.getYear() > LAST_YEAR ? null : time;
    }

    /** The days from 1900; null if that would lose digits, or if programs would disagree about the date. */
    public static @Nullable Number days(LocalDateTime time) {
        if (time.getYear() > LAST_YEAR
                || !time.truncatedTo(ChronoUnit.MILLIS).equals(time)
                || time.isBefore(FROM_1900.origin.plusDays(FALSE_LEAP_DAY + 1))) {
            return null;
        }
        long millis = Duration.between(FROM_1900.origin, time).toMillis();
        if (millis % MILLIS_PER_DAY == 0) {
            return millis / MILLIS_PER_DAY;
        }
        return (double) millis / MILLIS_PER_DAY;
    }
}
