package dev.braid.internal.core.time;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Optional;

/** What an epoch number counts. */
public enum EpochUnit {
    SECONDS("s", 9),
    MILLISECONDS("ms", 6),
    MICROSECONDS("us", 3),
    NANOSECONDS("ns", 0);

    private static final double NANOS_PER_YEAR = 365.2425 * 86_400 * 1e9;

    private final String symbol;
    private final int zeros;
    private final long nanos;

    EpochUnit(String symbol, int zeros) {
        this.symbol = symbol;
        this.zeros = zeros;
        this.nanos = Math.round(Math.pow(10, zeros));
    }

    /** Its value in {@code TIMESTAMP_UNIT}. */
    public String symbol() {
        return symbol;
    }

    public long nanos() {
        return nanos;
    }

    /** So many nanoseconds in this unit, with a fraction only if one is needed. */
    public Number count(long totalNanos) {
        if (totalNanos % nanos == 0) {
            return totalNanos / nanos;
        }
        return BigDecimal.valueOf(totalNanos, zeros).stripTrailingZeros();
    }

    /** The unit in which the number is a time from 1990 to 2099, if there is one. */
    public static Optional<EpochUnit> likelyFor(Number count) {
        for (EpochUnit unit : values()) {
            double year = unit.year(count);
            if (year >= 1990 && year < 2100) {
                return Optional.of(unit);
            }
        }
        return Optional.empty();
    }

    /** Roughly when so many of this unit had passed since the epoch. */
    public double year(Number count) {
        return 1970 + count.doubleValue() * nanos / NANOS_PER_YEAR;
    }

    public static Optional<EpochUnit> withSymbol(String symbol) {
        return Arrays.stream(values())
                .filter(unit -> unit.symbol.equalsIgnoreCase(symbol))
                .findFirst();
    }
}
