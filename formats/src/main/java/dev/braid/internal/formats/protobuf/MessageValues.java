package dev.braid.internal.formats.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the fields of parsed messages as Braid's values. */
final class MessageValues {
    static final String TIMESTAMP = "google.protobuf.Timestamp";

    /** The years 1 to 9999, which are all that a Timestamp may hold. */
    private static final long FIRST_SECOND = -62_135_596_800L;

    private static final long LAST_SECOND = 253_402_300_799L;

    private MessageValues() {}

    /** Null if the field can be unset and is. Otherwise a field that was not sent has its default. */
    static @Nullable Object of(Message message, FieldDescriptor field) {
        if (field.hasPresence() && !message.hasField(field)) {
            return null;
        }
        Object value = message.getField(field);
        if (field.isMapField()) {
            return entries(field.getMessageType(), (List<?>) value);
        }
        if (!field.isRepeated()) {
            return single(field, value);
        }
        List<Object> elements = new ArrayList<>();
        for (Object element : (List<?>) value) {
            elements.add(single(field, element));
        }
        return elements;
    }

    /**
     * Throws a {@link ValueException} for what the parser lets by. It keeps a known field of the wrong wire type among the
     * unknown ones, where it would read as unset. Whether a payload is malformed does not depend on what is selected.
     */
    static void check(Message message) {
        Descriptor type = message.getDescriptorForType();
        if (!message.getUnknownFields().isEmpty()) {
            for (int number : message.getUnknownFields().asMap().keySet()) {
                FieldDescriptor field = type.findFieldByNumber(number);
                if (field != null) {
                    throw new ValueException("its field '" + field.getName() + "' does not hold the schema's type");
                }
            }
        }
        if (type.getFullName().equals(TIMESTAMP)) {
            Instant unused = instant(message);
        }
        for (FieldDescriptor field : type.getFields()) {
            if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
                continue;
            }
            if (field.isRepeated()) {
                ((List<?>) message.getField(field)).forEach(element -> check((Message) element));
            } else if (message.hasField(field)) {
                check((Message) message.getField(field));
            }
        }
    }

    static boolean isInRange(long epochSecond) {
        return epochSecond >= FIRST_SECOND && epochSecond <= LAST_SECOND;
    }

    private static Map<String, Object> entries(Descriptor entryType, List<?> entries) {
        FieldDescriptor key = entryType.findFieldByNumber(1);
        FieldDescriptor value = entryType.findFieldByNumber(2);
        Map<String, Object> members = new LinkedHashMap<>();
        for (Object element : entries) {
            Message entry = (Message) element;
            members.put(Values.text(single(key, entry.getField(key))), single(value, entry.getField(value)));
        }
        return members;
    }

    private static Object single(FieldDescriptor field, Object value) {
        return switch (field.getType()) {
            case INT32, SINT32, SFIXED32 -> (long) (Integer) value;
            case UINT32, FIXED32 -> Integer.toUnsignedLong((Integer) value);
            case UINT64, FIXED64 -> (Long) value >= 0 ? value : new BigDecimal(Long.toUnsignedString((Long) value));
            case INT64, SINT64, SFIXED64, BOOL, STRING -> value;
            // By way of its text, so that 0.1 does not become 0.10000000149011612.
            case FLOAT -> finiteOrText(Double.parseDouble(value.toString()));
            case DOUBLE -> finiteOrText((Double) value);
            case BYTES -> ((ByteString) value).toByteArray();
            case ENUM -> nameOrNumber((EnumValueDescriptor) value);
            case MESSAGE, GROUP -> nested((Message) value);
        };
    }

    private static Object finiteOrText(double number) {
        return Double.isFinite(number) ? (Object) number : String.valueOf(number);
    }

    private static Object nameOrNumber(EnumValueDescriptor value) {
        boolean isKnown = value.getType().findValueByNumber(value.getNumber()) != null;
        return isKnown ? value.getName() : (Object) (long) value.getNumber();
    }

    private static Object nested(Message message) {
        if (message.getDescriptorForType().getFullName().equals(TIMESTAMP)) {
            return instant(message);
        }
        Map<String, Object> members = new LinkedHashMap<>();
        for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
            Object value = of(message, field);
            if (value != null) {
                members.put(field.getName(), value);
            }
        }
        return members;
    }

    private static Instant instant(Message timestamp) {
        Descriptor type = timestamp.getDescriptorForType();
        long seconds = (Long) timestamp.getField(type.findFieldByNumber(1));
        int nanos = (Integer) timestamp.getField(type.findFieldByNumber(2));
        if (!isInRange(seconds) || nanos < 0 || nanos >= Times.NANOS_PER_SECOND) {
            throw new ValueException(
                    "it has a Timestamp of " + seconds + " s and " + nanos + " ns, which is out of range");
        }
        return Instant.ofEpochSecond(seconds, nanos);
    }
}
