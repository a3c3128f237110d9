package dev.braid.internal.core.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;

/** Converts values to declared types. */
public final class Casts {
    private Casts() {}

    public static Object cast(Object value, DataType type, TimeReader times) {
        return switch (type) {
            case BOOLEAN -> value instanceof Number number ? Numbers.compare(number, 0L) != 0 : truth(value);
            case BIGINT -> Arithmetic.truncate(number(value));
            case FLOAT -> Numbers.finite(number(value).doubleValue());
            case DECIMAL -> Numbers.narrow(Numbers.decimal(number(value)));
            case STRING -> value instanceof byte[] bytes ? decoded(bytes) : Values.text(value);
            case BYTEA -> bytes(value);
            case DATE -> times.date(value);
            case DATETIME -> times.instant(value);
            case ARRAY -> Values.array(value);
            case STRUCT -> Values.object(value);
        };
    }

    /** Unlike a cast, a declaration does not ask for a fraction to be cut off, and takes text as bytes in Base64. */
    public static Object asDeclared(Object value, DataType type, TimeReader times) {
        if (type == DataType.BYTEA && value instanceof String text) {
            try {
                return Base64.getDecoder().decode(text);
            } catch (IllegalArgumentException e) {
                throw new ValueException(Values.describe(text) + " is not Base64");
            }
        }
        return type == DataType.BIGINT ? Values.wholeNumber(value) : cast(value, type, times);
    }

    /** Bytes as they are, and any other value as its text in UTF-8. */
    static byte[] bytes(Object value) {
        return value instanceof byte[] bytes ? bytes : Values.text(value).getBytes(UTF_8);
    }

    private static String decoded(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new ValueException("the bytes are not UTF-8 text; encode(value, 'base64') can spell them");
        }
    }

    private static boolean truth(Object value) {
        return "1".equals(value) || (!"0".equals(value) && Values.truth(value));
    }

    private static Number number(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? 1L : 0L;
        }
        if (value instanceof Instant instant) {
            return instant.toEpochMilli();
        }
        return value instanceof Duration span
                ? EpochUnit.MILLISECONDS.count(Durations.nanos(span))
                : Values.number(value);
    }
}
