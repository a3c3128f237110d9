package dev.braid.internal.sql.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** For each field name in a script, the cells of the source fields that it may mean. */
public final class Mentions {
    private final Set<Set<Integer>> meanings = new LinkedHashSet<>();
    private final Map<Integer, List<Integer>> numbersByCell = new HashMap<>();

    public void add(Set<Integer> cells) {
        meanings.add(Set.copyOf(cells));
    }

    /** Numbers the mentions that can be checked, given the cells that sources read. */
    void number(Set<Integer> read) {
        int count = 0;
        for (Set<Integer> cells : meanings) {
            if (read.containsAll(cells) && !isCovered(cells)) {
                for (int cell : cells) {
                    numbersByCell.putIfAbsent(cell, new ArrayList<>());
                    numbersOf(cell).add(count);
                }
                count++;
            }
        }
    }

    List<Integer> numbersOf(int cell) {
        return numbersByCell.getOrDefault(cell, List.of());
    }

    /** Whether one of several fields is also mentioned alone, so that a warning about them all would be a repeat. */
    private boolean isCovered(Set<Integer> cells) {
        for (int cell : cells) {
            if (cells.size() > 1 && meanings.contains(Set.of(cell))) {
                return true;
            }
        }
        return false;
    }
}
