package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.binary;
import static dev.braid.internal.core.function.ScalarFunction.nullTolerant;
import static dev.braid.internal.core.function.ScalarFunction.unary;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Functions that look for an array's elements. Elements are equal as keys are, and null equals null. */
final class SetFunctions {
    static final List<ScalarFunction> ALL = List.of(
            ofFirst("array_contains(array, value)", (array, value) -> position(array, value) >= 0),
            nullTolerant(
                    "array_position(array, value)",
                    arguments -> position(ArrayFunctions.orEmpty(arguments.get(0)), arguments.get(1))),
            ofFirst("array_remove(array, value)", SetFunctions::remove),
            unary("array_distinct(array)", array -> distinct(Values.array(array), key -> true)),
            nullTolerant(
                    "array_union(array, other)", arguments -> distinct(ArrayFunctions.concat(arguments), key -> true)),
            binary(
                    "array_intersect(array, other)",
                    (array, other) -> distinct(Values.array(array), keys(other)::contains)),
            ofFirst(
                    "array_except(array, other)",
                    (array, other) -> distinct(array, Predicate.not(keys(other)::contains))),
            nullTolerant(
                    "array_contains_any(array, other)",
                    arguments -> !Collections.disjoint(keys(arguments.get(0)), keys(arguments.get(1)))));

    private interface Search {
        Object apply(List<?> array, @Nullable Object sought);
    }

    private SetFunctions() {}

    /** A function that is null only if its first argument is. */
    private static ScalarFunction ofFirst(String signature, Search body) {
        return nullTolerant(signature, arguments -> {
            Object array = arguments.get(0);
            return array == null ? null : body.apply(Values.array(array), arguments.get(1));
        });
    }

    private static long position(List<?> array, @Nullable Object value) {
        Key sought = key(value);
        for (int index = 0; index < array.size(); index++) {
            if (key(array.get(index)).equals(sought)) {
                return index;
            }
        }
        return -1;
    }

    private static Object remove(List<?> array, @Nullable Object value) {
        Key unwanted = key(value);
        List<@Nullable Object> rest = new ArrayList<>(array);
        rest.removeIf(element -> key(element).equals(unwanted));
        return rest;
    }

    private static Object distinct(List<?> array, Predicate<Key> wanted) {
        Set<Key> seen = new HashSet<>();
        List<@Nullable Object> firsts = new ArrayList<>();
        for (Object element : array) {
            Key key = key(element);
            if (wanted.test(key) && seen.add(key)) {
                firsts.add(element);
            }
        }
        return firsts;
    }

    private static Set<Key> keys(@Nullable Object array) {
        Set<Key> keys = new HashSet<>();
        for (Object element : ArrayFunctions.orEmpty(array)) {
            keys.add(key(element));
        }
        return keys;
    }

    private static Key key(@Nullable Object value) {
        return Key.of(Collections.singletonList(value));
    }
}
