package dev.braid.internal.runtime.model;

import dev.braid.internal.runtime.harness.Fact;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares rows whose order is not fixed. */
public final class SameRows {
    private SameRows() {}

    public static List<Fact> inAnyOrder(List<Fact> facts) {
        Map<Fact, String> spellings = new HashMap<>();
        facts.forEach(fact -> spellings.put(fact, fact.toString()));
        return facts.stream().sorted(Comparator.comparing(spellings::get)).toList();
    }
}
