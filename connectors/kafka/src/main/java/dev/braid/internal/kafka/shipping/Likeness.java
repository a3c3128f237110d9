package dev.braid.internal.kafka.shipping;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/**
 * Tells by its fields whether a serde is still as a new one would be. One that was given arguments or configured must
 * not be taken for such, or a task would write other bytes than the application meant.
 */
final class Likeness {
    private final boolean hasOneConstructor;
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private Likeness(Class<?> type) {
        this.hasOneConstructor = type.getDeclaredConstructors().length == 1;
    }

    static boolean isSerdeOrHalf(Object object) {
        return object instanceof Serde || object instanceof Serializer || object instanceof Deserializer;
    }

    /** The two are of one class. */
    static boolean holds(Object given, Object fresh) throws ReflectiveOperationException {
        return new Likeness(given.getClass()).fieldsAgree(given, fresh);
    }

    private boolean fieldsAgree(Object given, Object fresh) throws ReflectiveOperationException {
        // A serde may be its own serializer.
        if (!seen.add(given)) {
            return true;
        }
        for (Class<?> type = given.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && !(field.trySetAccessible() && agree(field, field.get(given), field.get(fresh)))) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean agree(Field field, Object given, Object fresh) throws ReflectiveOperationException {
        if (Objects.deepEquals(given, fresh)) {
            return true;
        }
        if (given == null || fresh == null || given.getClass() != fresh.getClass()) {
            return false;
        }
        if (isSerdeOrHalf(given)) {
            return fieldsAgree(given, fresh);
        }
        // A helper such as a JSON mapper cannot be compared. It is trusted if only that constructor can have set it.
        return hasOneConstructor && Modifier.isFinal(field.getModifiers()) && !canBeCompared(given.getClass());
    }

    private static boolean canBeCompared(Class<?> type) throws NoSuchMethodException {
        return type.isArray() || type.getMethod("equals", Object.class).getDeclaringClass() != Object.class;
    }
}
