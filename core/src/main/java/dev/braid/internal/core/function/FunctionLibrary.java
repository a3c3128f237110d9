package dev.braid.internal.core.function;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Every function that a query can call. Names are in lower case. */
public final class FunctionLibrary {
    private FunctionLibrary() {}

    public static Optional<ScalarFunction> scalar(String name) {
        Family family = Family.of(name);
        if (family == null) {
            return Optional.ofNullable(OperatorTable.BY_NAME.get(name));
        }
        for (ScalarFunction function : family.scalars()) {
            if (function.name().equals(name)) {
                return Optional.of(function);
            }
        }
        return Optional.empty();
    }

    public static Optional<AggregateFunction> aggregate(String name) {
        Family family = Family.of(name);
        if (family != null) {
            for (AggregateFunction function : family.aggregates()) {
                if (function.name().equals(name)) {
                    return Optional.of(function);
                }
            }
        }
        return Optional.empty();
    }

    /** The names that a query can spell, in alphabetical order. */
    public static List<String> names() {
        Set<String> names = new TreeSet<>();
        for (Family family : Family.values()) {
            names.addAll(family.names());
        }
        return List.copyOf(names);
    }

    private static final class OperatorTable {
        static final Map<String, ScalarFunction> BY_NAME = new HashMap<>();

        static {
            for (List<ScalarFunction> group : List.of(OperatorFunctions.ALL, LogicFunctions.OPERATORS)) {
                for (ScalarFunction function : group) {
                    BY_NAME.put(function.name(), function);
                }
            }
        }
    }
}
