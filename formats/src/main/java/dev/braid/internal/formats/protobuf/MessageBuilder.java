package dev.braid.internal.formats.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.braid.internal.core.function.Casts;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.time.TimeReader;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes messages of Braid's values. Whatever does not fit is a {@link ValueException} that names its field. */
final class MessageBuilder {
    private static final BigDecimal MOST_UNSIGNED = new BigDecimal(Long.toUnsignedString(-1));
    private static final List<String> NOT_FINITE = List.of("NaN", "Infinity", "-Infinity");

    /** A descriptor finds a name by way of its full name, which is slow. */
    private final Map<Descriptor, Map<String, FieldDescriptor>> fieldsByName = new ConcurrentHashMap<>();

    /** The prefix is the path to the message, with a dot at its end. */
    Message build(Descriptor type, Map<?, ?> members, String prefix) {
        Map<String, FieldDescriptor> fields = fieldsByName.computeIfAbsent(type, MessageBuilder::names);
        DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
        BitSet given = new BitSet();
        for (Object key : members.keySet()) {
            String name = key.toString();
            FieldDescriptor field = fields.get(name);
            field = field != null ? field : fields.get(Spelling.fold(name));
            if (field == null) {
                throw new ValueException("the message " + type.getName() + " has no field '" + prefix + name + "'");
            }
            Object value = members.get(key);
            if (value == null) {
                continue;
            }
            OneofDescriptor oneof = field.getContainingOneof();
            if (given.get(field.getIndex())) {
                throw new ValueException("the field '" + prefix + field.getName() + "' is given twice");
            }
            if (oneof != null && message.hasOneof(oneof)) {
                throw new ValueException("only one of the fields '" + prefix
                        + message.getOneofFieldDescriptor(oneof).getName() + "' and '" + prefix + name
                        + "' may have a value");
            }
            given.set(field.getIndex());
            set(message, field, value, prefix.isEmpty() ? name : prefix + name);
        }
        for (FieldDescriptor field : type.getFields()) {
            if (field.isRequired() && !given.get(field.getIndex())) {
                throw new ValueException("the required field '" + prefix + field.getName() + "' has no value");
            }
        }
        return message.buildPartial();
    }

    private static Map<String, FieldDescriptor> names(Descriptor type) {
        Map<String, FieldDescriptor> names = new HashMap<>();
        type.getFields().forEach(field -> names.put(field.getName(), field));
        for (FieldDescriptor field : type.getFields()) {
            names.putIfAbsent(Spelling.fold(field.getName()), field);
            names.putIfAbsent(Spelling.fold(field.getJsonName()), field);
        }
        return names;
    }

    private void set(DynamicMessage.Builder message, FieldDescriptor field, Object value, String path) {
        if (field.isMapField()) {
            Descriptor type = field.getMessageType();
            FieldDescriptor keyField = type.findFieldByNumber(1);
            FieldDescriptor valueField = type.findFieldByNumber(2);
            object(value, path)
                    .forEach((key, member) -> message.addRepeatedField(
                            field,
                            DynamicMessage.newBuilder(type)
                                    .setField(keyField, single(keyField, key, path))
                                    .setField(valueField, single(valueField, member, path + "." + key))
                                    .buildPartial()));
        } else if (!field.isRepeated()) {
            message.setField(field, single(field, value, path));
        } else if (value instanceof List<?> elements) {
            for (int index = 0; index < elements.size(); index++) {
                message.addRepeatedField(field, single(field, elements.get(index), path + "[" + index + "]"));
            }
        } else {
            throw misfit(path, Values.describe(value) + " is not an array");
        }
    }

    private Object single(FieldDescriptor field, @Nullable Object value, String path) {
        if (value == null) {
            throw misfit(path, "a repeated field or a map cannot hold null");
        }
        if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
                && !field.getMessageType().getFullName().equals(MessageValues.TIMESTAMP)) {
            return build(field.getMessageType(), object(value, path), path + ".");
        }
        try {
            return scalar(field, value);
        } catch (ValueException e) {
            throw misfit(path, e.problem());
        }
    }

    private static Object scalar(FieldDescriptor field, Object value) {
        return switch (field.getType()) {
            case INT32, SINT32, SFIXED32 -> (int) between(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case UINT32, FIXED32 -> (int) between(value, 0, 0xFFFF_FFFFL);
            case INT64, SINT64, SFIXED64 -> Values.wholeNumber(value);
            case UINT64, FIXED64 -> unsigned(value);
            case FLOAT -> narrowed(value);
            case DOUBLE -> real(value);
            case BOOL -> Values.truth(value);
            case STRING -> text(value);
            case BYTES -> ByteString.copyFrom(bytes(value));
            case ENUM -> constant(field, value);
            case MESSAGE, GROUP -> timestamp(field.getMessageType(), value);
        };
    }

    private static long between(Object value, long least, long most) {
        long number = Values.wholeNumber(value);
        if (number < least || number > most) {
            throw new ValueException(number + " is not from " + least + " to " + most);
        }
        return number;
    }

    private static long unsigned(Object value) {
        BigDecimal number = Numbers.workable(Values.number(value));
        if (number.signum() < 0
                || number.compareTo(MOST_UNSIGNED) > 0
                || number.stripTrailingZeros().scale() > 0) {
            throw new ValueException(Values.describe(value) + " is not a whole number from 0 to " + MOST_UNSIGNED);
        }
        return number.longValue();
    }

    private static double real(Object value) {
        return value instanceof String text && NOT_FINITE.contains(text)
                ? Double.parseDouble(text)
                : Numbers.finite(Values.number(value).doubleValue());
    }

    private static float narrowed(Object value) {
        double number = real(value);
        if (Double.isFinite(number) && Float.isInfinite((float) number)) {
            throw new ValueException(Values.describe(value) + " is too large for a float");
        }
        return (float) number;
    }

    private static String text(Object value) {
        if (value instanceof List || value instanceof Map || value instanceof byte[]) {
            throw new ValueException(Values.describe(value) + " is not text");
        }
        return Values.text(value);
    }

    /** Text is taken as Base64, which is what bytes become wherever they pass through JSON. */
    private static byte[] bytes(Object value) {
        if (!(value instanceof byte[] || value instanceof String)) {
            throw new ValueException(Values.describe(value) + " is not bytes");
        }
        return (byte[]) Casts.asDeclared(value, DataType.BYTEA, TimeReader.STANDARD);
    }

    private static EnumValueDescriptor constant(FieldDescriptor field, Object value) {
        EnumValueDescriptor found = null;
        if (value instanceof String name) {
            found = field.getEnumType().findValueByName(name);
        } else if (value instanceof Number) {
            int number = (int) between(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            found = field.legacyEnumFieldTreatedAsClosed()
                    ? field.getEnumType().findValueByNumber(number)
                    : field.getEnumType().findValueByNumberCreatingIfUnknown(number);
        }
        if (found == null) {
            throw new ValueException(Values.describe(value) + " is no value of the enum "
                    + field.getEnumType().getName());
        }
        return found;
    }

    private static Message timestamp(Descriptor type, Object value) {
        Instant time = TimeReader.STANDARD.instant(value);
        if (!MessageValues.isInRange(time.getEpochSecond())) {
            throw new ValueException(time + " is outside the years 1 to 9999");
        }
        return DynamicMessage.newBuilder(type)
                .setField(type.findFieldByNumber(1), time.getEpochSecond())
                .setField(type.findFieldByNumber(2), time.getNano())
                .buildPartial();
    }

    private static Map<?, ?> object(Object value, String path) {
        if (value instanceof Map<?, ?> members) {
            return members;
        }
        throw misfit(path, Values.describe(value) + " is not an object");
    }

    private static ValueException misfit(String path, String problem) {
        return new ValueException("the field '" + path + "' does not fit: " + problem);
    }
}
