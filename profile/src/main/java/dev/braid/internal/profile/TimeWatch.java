package dev.braid.internal.profile;

import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows a column's values for as long as they might be times. */
final class TimeWatch {
    private static final Pattern NAME_OF_A_TIME = Pattern.compile(
            "(?i:time|date|stamp|epoch|created|updated)|(?i:(^|[^a-z])(t|ts|at|when|seen)($|[^a-z]))|[a-z](At|Ts)$");

    /** Shorter numbers are as likely to be ids or phone numbers as to be seconds since 1970. */
    private static final double LEAST_UNNAMED_EPOCH = 1e11;

    private static final int MOST_UNREADABLE_AT_FIRST = 3;
    private static final int READABLE_FOR_EACH_UNREADABLE = 9;

    private final boolean isNamedAsATime;
    private TimeReader reader = TimeReader.STANDARD;
    private @Nullable EpochUnit unit;
    private long readable;
    private long unreadable;
    private long earliest = Times.END;
    private long latest = Times.START;
    private long outOfOrder;
    private long greatestLag;

    TimeWatch(String column) {
        isNamedAsATime = NAME_OF_A_TIME.matcher(column).find();
    }

    /** Returns whether the value reads as a time. */
    boolean add(Object value) {
        boolean hopeless = unreadable > MOST_UNREADABLE_AT_FIRST + readable / READABLE_FOR_EACH_UNREADABLE;
        if (!hopeless && mayBeATime(value)) {
            try {
                follow(Times.of(reader.instant(value)));
                return true;
            } catch (ValueException noTime) {
                // It is counted below.
            }
        }
        unreadable++;
        return false;
    }

    /** Null unless nearly all the values are times. */
    @Nullable
    Timing timing() {
        if (readable == 0 || readable < unreadable * READABLE_FOR_EACH_UNREADABLE) {
            return null;
        }
        return new Timing(unit, Times.instant(earliest), Times.instant(latest), unreadable, outOfOrder, greatestLag);
    }

    private boolean mayBeATime(Object value) {
        if (!(value instanceof Number number)) {
            return value instanceof String text ? Values.numberOrNull(text) == null : value instanceof Temporal;
        }
        if (unit == null && (isNamedAsATime || number.doubleValue() >= LEAST_UNNAMED_EPOCH)) {
            // A small number under such a name counts from the start of a recording.
            unit = EpochUnit.likelyFor(number).orElse(isNamedAsATime ? EpochUnit.MILLISECONDS : null);
            reader = unit == null ? reader : new TimeReader(new TimeFormat(unit, null, ZoneOffset.UTC));
        }
        return unit != null;
    }

    private void follow(long time) {
        readable++;
        if (time < latest) {
            outOfOrder++;
            greatestLag = Math.max(greatestLag, Times.minus(latest, time));
        }
        earliest = Math.min(earliest, time);
        latest = Math.max(latest, time);
    }
}
