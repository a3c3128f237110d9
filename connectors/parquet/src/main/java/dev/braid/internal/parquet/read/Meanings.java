package dev.braid.internal.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.formats.plugin.SpelledTimes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** What a column's stored values stand for. One whose annotation is not known here gives them as they are stored. */
final class Meanings {
    /** From a {@code Boolean}, {@code Long}, {@code Double} or {@code byte[]} to a row's value. */
    interface Meaning {
        @Nullable
        Object of(Object stored);
    }

    private Meanings() {}

    static Meaning of(SchemaElement column) {
        if (column.getType() == Type.INT96) {
            return stored -> int96((byte[]) stored);
        }
        if (column.getType() == Type.FLOAT || column.getType() == Type.DOUBLE) {
            return stored -> finite((Double) stored);
        }
        Meaning meaning = column.isSetLogicalType() ? ofLogical(column.getLogicalType(), column) : null;
        if (meaning == null && column.isSetConverted_type()) {
            meaning = ofConverted(column.getConverted_type(), column);
        }
        return meaning != null ? meaning : stored -> stored;
    }

    private static @Nullable Meaning ofLogical(LogicalType type, SchemaElement column) {
        if (type.getSetField() == null) {
            return null;
        }
        return switch (type.getSetField()) {
            case STRING, ENUM -> Meanings::text;
            case JSON -> Meanings::json;
            case DECIMAL -> decimal(type.getDECIMAL().getScale());
            case DATE -> Meanings::date;
            case TIME -> time(unit(type.getTIME().getUnit()));
            case TIMESTAMP ->
                timestamp(
                        unit(type.getTIMESTAMP().getUnit()), type.getTIMESTAMP().isIsAdjustedToUTC());
            case INTEGER -> type.getINTEGER().isIsSigned() ? null : unsigned(column);
            case UUID -> Meanings::uuid;
            case FLOAT16 -> Meanings::halfFloat;
            default -> null;
        };
    }

    /** The annotations that came before logical types. */
    private static @Nullable Meaning ofConverted(ConvertedType type, SchemaElement column) {
        return switch (type) {
            case UTF8, ENUM -> Meanings::text;
            case JSON -> Meanings::json;
            case DECIMAL -> decimal(column.getScale());
            case DATE -> Meanings::date;
            case TIME_MILLIS -> time(ChronoUnit.MILLIS);
            case TIME_MICROS -> time(ChronoUnit.MICROS);
            case TIMESTAMP_MILLIS -> timestamp(ChronoUnit.MILLIS, true);
            case TIMESTAMP_MICROS -> timestamp(ChronoUnit.MICROS, true);
            case UINT_8, UINT_16, UINT_32, UINT_64 -> unsigned(column);
            case INTERVAL -> Meanings::interval;
            default -> null;
        };
    }

    private static ChronoUnit unit(TimeUnit unit) {
        return unit.isSetMILLIS() ? ChronoUnit.MILLIS : unit.isSetMICROS() ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    }

    /** Bytes that claim to be text but are not UTF-8 stay bytes. */
    private static Object text(Object stored) {
        byte[] bytes = (byte[]) stored;
        String text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes) ? text : bytes;
    }

    private static @Nullable Object json(Object stored) {
        Object text = text(stored);
        try {
            return text instanceof String json ? JsonText.parse(json) : text;
        } catch (ValueException notJson) {
            return text;
        }
    }

    private static Meaning decimal(int scale) {
        return stored -> Numbers.narrow(
                stored instanceof Long digits
                        ? BigDecimal.valueOf(digits, scale)
                        : new BigDecimal(new BigInteger((byte[]) stored), scale));
    }

    private static Object date(Object stored) {
        return LocalDate.ofEpochDay((Long) stored);
    }

    private static Meaning time(ChronoUnit unit) {
        return stored -> {
            Duration sinceMidnight = Duration.of((Long) stored, unit);
            return sinceMidnight.toDays() == 1
                    ? "24:00:00"
                    : SpelledTimes.spell(LocalTime.MIDNIGHT.plus(sinceMidnight));
        };
    }

    private static Meaning timestamp(ChronoUnit unit, boolean isInUtc) {
        return stored -> {
            Instant instant = Instant.EPOCH.plus((Long) stored, unit);
            return isInUtc ? instant : SpelledTimes.spell(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        };
    }

    private static Instant int96(byte[] stored) {
        ByteBuffer parts = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
        LocalDate day = LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, parts.getInt(Long.BYTES));
        return day.atStartOfDay().toInstant(ZoneOffset.UTC).plusNanos(parts.getLong(0));
    }

    private static Meaning unsigned(SchemaElement column) {
        if (column.getType() == Type.INT32) {
            return stored -> (Long) stored & 0xFFFFFFFFL;
        }
        return stored -> (Long) stored >= 0 ? stored : new BigDecimal(Long.toUnsignedString((Long) stored));
    }

    private static Object uuid(Object stored) {
        ByteBuffer halves = ByteBuffer.wrap((byte[]) stored);
        return new UUID(halves.getLong(), halves.getLong()).toString();
    }

    private static Object interval(Object stored) {
        ByteBuffer counts = ByteBuffer.wrap((byte[]) stored).order(ByteOrder.LITTLE_ENDIAN);
        Map<String, Long> parts = new LinkedHashMap<>();
        for (String unit : List.of("months", "days", "milliseconds")) {
            parts.put(unit, Integer.toUnsignedLong(counts.getInt()));
        }
        return parts;
    }

    /** A sign, five bits of exponent and ten of fraction. */
    private static @Nullable Object halfFloat(Object stored) {
        short bits =
                ByteBuffer.wrap((byte[]) stored).order(ByteOrder.LITTLE_ENDIAN).getShort();
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double size = exponent == 0 ? Math.scalb((double) fraction, -24) : Math.scalb(1024.0 + fraction, exponent - 25);
        if (exponent == 0x1F) {
            size = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        }
        return finite(bits < 0 ? -size : size);
    }

    /** A row's numbers are finite. NaN is how many programs write a missing number. */
    private static @Nullable Object finite(Double number) {
        return number.isNaN() ? null : number.isInfinite() ? number.toString() : number;
    }
}
