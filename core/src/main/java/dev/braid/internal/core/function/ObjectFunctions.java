package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.binary;
import static dev.braid.internal.core.function.ScalarFunction.nullTolerant;
import static dev.braid.internal.core.function.ScalarFunction.unary;
import static dev.braid.internal.core.function.ScalarFunction.variadic;
import static dev.braid.internal.core.value.Values.text;

import dev.braid.internal.core.function.ScalarFunction.Trait;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Functions on objects. Fields keep their order, and of two with one name the later wins. */
final class ObjectFunctions {
    static final List<ScalarFunction> ALL = List.of(
            unary(
                            "keys(object)",
                            object -> new ArrayList<>(Values.object(object).keySet()))
                    .with(Trait.TAKES_RECORDS),
            unary(
                            "values(object)",
                            object -> new ArrayList<>(Values.object(object).values()))
                    .with(Trait.TAKES_RECORDS),
            unary("items(object)", ObjectFunctions::items).with(Trait.TAKES_RECORDS),
            nullTolerant("object_size(object)", arguments -> size(arguments.get(0)))
                    .with(Trait.TAKES_RECORDS),
            binary("object(keys, values)", ObjectFunctions::object),
            unary("zip(pairs)", ObjectFunctions::zip),
            nullTolerant("object_construct(key, value, ...)", ObjectFunctions::construct)
                    .with(Trait.TAKES_RECORDS, Trait.TAKES_PAIRS),
            nullTolerant("object_concat(object, ...)", ObjectFunctions::concat).with(Trait.TAKES_RECORDS),
            variadic("erase(object, keys, ...)", arguments -> select(arguments, false))
                    .with(Trait.TAKES_RECORDS),
            variadic("object_pick(object, keys, ...)", arguments -> select(arguments, true))
                    .with(Trait.TAKES_RECORDS));

    private ObjectFunctions() {}

    private static long size(@Nullable Object object) {
        return object == null ? 0 : Values.object(object).size();
    }

    private static List<Object> items(Object object) {
        List<Object> items = new ArrayList<>();
        Values.object(object).forEach((name, value) -> items.add(Arrays.asList(name, value)));
        return items;
    }

    private static Object object(Object keys, Object values) {
        List<?> names = Values.array(keys);
        List<?> members = Values.array(values);
        if (names.size() != members.size()) {
            throw new ValueException("the arrays differ in length: " + names.size() + " and " + members.size());
        }
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int index = 0; index < names.size(); index++) {
            object.put(name(names.get(index)), members.get(index));
        }
        return object;
    }

    private static Object zip(Object pairs) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (Object element : Values.array(pairs)) {
            if (element instanceof List<?> pair && pair.size() == 2) {
                object.put(name(pair.get(0)), pair.get(1));
            } else if (element != null) {
                throw new ValueException(Values.describe(element) + " is not an array of a key and a value");
            }
        }
        return object;
    }

    private static Object construct(List<@Nullable Object> arguments) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int index = 0; index < arguments.size(); index += 2) {
            Object value = arguments.get(index + 1);
            if (value != null) {
                object.put(name(arguments.get(index)), value);
            }
        }
        return object;
    }

    private static Object concat(List<@Nullable Object> objects) {
        Map<Object, @Nullable Object> merged = new LinkedHashMap<>();
        for (Object object : objects) {
            if (object != null) {
                merged.putAll(Values.object(object));
            }
        }
        return merged;
    }

    private static Object select(Object[] arguments, boolean keepNamed) {
        Set<Object> names = new HashSet<>();
        for (int index = 1; index < arguments.length; index++) {
            List<?> keys = arguments[index] instanceof List<?> several ? several : List.of(arguments[index]);
            for (Object key : keys) {
                names.add(name(key));
            }
        }
        Map<Object, @Nullable Object> object = new LinkedHashMap<>(Values.object(arguments[0]));
        object.keySet().removeIf(name -> names.contains(name) != keepNamed);
        return object;
    }

    private static String name(@Nullable Object key) {
        if (key == null) {
            throw new ValueException("a key cannot be null");
        }
        return text(key);
    }
}
