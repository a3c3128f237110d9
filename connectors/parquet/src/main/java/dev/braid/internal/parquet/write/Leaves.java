package dev.braid.internal.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.formats.plugin.SpelledTimes;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Function;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** The stored columns. Each has the older annotation too, where there is one, for older readers. */
final class Leaves {
    private static final int LONG_DECIMAL_BYTES = 16;
    private static final int SECONDS_PER_DAY = 86_400;

    private Leaves() {}

    static Column truth(String name) {
        return new Column.Leaf(element(name, Type.BOOLEAN), (value, out) -> out.addBoolean((Boolean) value));
    }

    static Column whole(String name) {
        return new Column.Leaf(element(name, Type.INT64), (value, out) -> out.addLong((Long) value));
    }

    static Column floating(String name) {
        return new Column.Leaf(
                element(name, Type.DOUBLE), (value, out) -> out.addDouble(((Number) value).doubleValue()));
    }

    static Column shortDecimal(String name, int precision, int scale) {
        return new Column.Leaf(
                decimal(element(name, Type.INT64), precision, scale),
                (value, out) -> out.addLong(unscaled(value, scale).longValueExact()));
    }

    static Column longDecimal(String name, int precision, int scale) {
        SchemaElement element = element(name, Type.FIXED_LEN_BYTE_ARRAY).setType_length(LONG_DECIMAL_BYTES);
        return new Column.Leaf(decimal(element, precision, scale), (value, out) -> {
            BigInteger digits = unscaled(value, scale);
            ByteBuffer halves = ByteBuffer.allocate(LONG_DECIMAL_BYTES);
            halves.putLong(digits.shiftRight(Long.SIZE).longValue()).putLong(digits.longValue());
            out.addBinary(Binary.fromConstantByteArray(halves.array()));
        });
    }

    static Column bytes(String name) {
        return new Column.Leaf(
                element(name, Type.BYTE_ARRAY),
                (value, out) -> out.addBinary(Binary.fromConstantByteArray((byte[]) value)));
    }

    static Column text(String name) {
        return spelled(name, ConvertedType.UTF8, LogicalType.STRING(new StringType()), Values::text);
    }

    static Column json(String name) {
        return spelled(name, ConvertedType.JSON, LogicalType.JSON(new JsonType()), JsonWriter::toJson);
    }

    static Column date(String name) {
        SchemaElement element = element(name, Type.INT32)
                .setConverted_type(ConvertedType.DATE)
                .setLogicalType(LogicalType.DATE(new DateType()));
        return new Column.Leaf(
                element,
                (value, out) -> out.addInteger(Math.toIntExact(time(value).getEpochSecond() / SECONDS_PER_DAY)));
    }

    static Column timestamp(String name, boolean isInUtc, boolean inNanos) {
        TimeUnit unit = inNanos ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
        SchemaElement element =
                element(name, Type.INT64).setLogicalType(LogicalType.TIMESTAMP(new TimestampType(isInUtc, unit)));
        if (!inNanos) {
            element.setConverted_type(ConvertedType.TIMESTAMP_MICROS);
        }
        long nanosPerUnit = inNanos ? 1 : 1000;
        return new Column.Leaf(element, (value, out) -> {
            Instant time = time(value);
            out.addLong(time.getEpochSecond() * (1_000_000_000 / nanosPerUnit) + time.getNano() / nanosPerUnit);
        });
    }

    /** A time as it is stored, which for one with no zone is as if in UTC. Null for any other value. */
    static @Nullable Instant instantOf(@Nullable Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        if (value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC);
        }
        return value instanceof Instant instant ? instant : null;
    }

    private static Instant time(Object value) {
        return requireNonNull(instantOf(value instanceof String text ? SpelledTimes.read(text) : value));
    }

    private static Column spelled(String name, ConvertedType old, LogicalType type, Function<Object, String> spelling) {
        return new Column.Leaf(
                element(name, Type.BYTE_ARRAY).setConverted_type(old).setLogicalType(type),
                (value, out) -> out.addBinary(
                        Binary.fromConstantByteArray(spelling.apply(value).getBytes(UTF_8))));
    }

    private static BigInteger unscaled(Object number, int scale) {
        return Numbers.decimal((Number) number).setScale(scale).unscaledValue();
    }

    private static SchemaElement decimal(SchemaElement element, int precision, int scale) {
        return element.setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(precision)
                .setScale(scale)
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)));
    }

    private static SchemaElement element(String name, Type type) {
        return new SchemaElement(name).setType(type).setRepetition_type(FieldRepetitionType.OPTIONAL);
    }
}
