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
        // Operators have a table of their own, so a query that calls nothing else does not load the rest.
        ScalarFunction operator = OperatorTable.BY_NAME.get(name);
        return Optional.ofNullable(operator != null ? operator : NamedTable.BY_NAME.get(name));
    }

    public static Optional<AggregateFunction> aggregate(String name) {
        for (AggregateFunction function : Aggregates.ALL) {
            if (function.name().equals(name)) {
                return Optional.of(function);
            }
        }
        return Optional.empty();
    }

    /** The names that a query can spell, in alphabetical order. */
    public static List<String> names() {
        Set<String> names = new TreeSet<>(NamedTable.BY_NAME.keySet());
        for (AggregateFunction function : Aggregates.ALL) {
            names.add(function.name());
        }
        return List.copyOf(names);
    }

    private static Map<String, ScalarFunction> byName(List<List<ScalarFunction>> groups) {
        Map<String, ScalarFunction> functions = new HashMap<>();
        for (List<ScalarFunction> group : groups) {
            for (ScalarFunction function : group) {
                functions.put(function.name(), function);
            }
        }
        return functions;
    }

    private static final class OperatorTable {
        static final Map<String, ScalarFunction> BY_NAME =
                byName(List.of(OperatorFunctions.ALL, LogicFunctions.OPERATORS));
    }

    private static final class NamedTable {
        static final Map<String, ScalarFunction> BY_NAME =
                byName(List.of(LogicFunctions.NAMED, TextFunctions.ALL, NumberFunctions.ALL, DateFunctions.ALL));
    }
}
