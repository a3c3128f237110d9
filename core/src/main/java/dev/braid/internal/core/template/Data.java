package dev.braid.internal.core.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How Go's templates see values. */
final class Data {
    private Data() {}

    /** Null, false, zero and anything empty are false. */
    static boolean isTrue(@Nullable Object value) {
        if (value instanceof Boolean truth) {
            return truth;
        }
        if (value instanceof Number number) {
            return Numbers.compare(number, 0L) != 0;
        }
        return value != null && !(hasLength(value) && length(value) == 0);
    }

    /** As in Go, a text's length is in bytes. */
    static long length(Object value) {
        if (value instanceof String text) {
            return text.getBytes(UTF_8).length;
        }
        if (value instanceof byte[] bytes) {
            return bytes.length;
        }
        return value instanceof Map<?, ?> members
                ? members.size()
                : Values.array(value).size();
    }

    /** What a range goes over: an array's elements by index, or an object's by name in order. */
    static Map<?, ?> elements(@Nullable Object container) {
        if (container instanceof Map<?, ?> members) {
            return new TreeMap<>(members);
        }
        Map<Long, @Nullable Object> elements = new LinkedHashMap<>();
        for (Object element : container == null ? List.of() : Values.array(container)) {
            elements.put((long) elements.size(), element);
        }
        return elements;
    }

    static @Nullable Object index(@Nullable Object container, List<@Nullable Object> indexes) {
        Object value = container;
        for (Object index : indexes) {
            if (value == null || index == null) {
                return null;
            }
            value = value instanceof Map<?, ?> members
                    ? members.get(Values.text(index))
                    : element(Values.array(value), index);
        }
        return value;
    }

    private static @Nullable Object element(List<?> elements, Object index) {
        long position = Values.wholeNumber(index);
        if (position < 0 || position >= elements.size()) {
            throw new ValueException("index " + position + " is outside an array of " + elements.size());
        }
        return elements.get((int) position);
    }

    private static boolean hasLength(Object value) {
        return value instanceof String || value instanceof byte[] || value instanceof List || value instanceof Map;
    }
}
