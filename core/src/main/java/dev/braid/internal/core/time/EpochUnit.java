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

    public static Optional<EpochUnit> withSymbol(String symbol) {
        return Arrays.stream(values())
                .filter(unit -> unit.symbol.equalsIgnoreCase(symbol))
                .findFirst();
    }
}
