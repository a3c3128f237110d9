package dev.braid.internal.canvas.model;

import java.util.Locale;

/** What a node does, and which inputs it has. */
public enum NodeType {
    SOURCE(""),
    FILTER("in"),
    CALCULATE("in"),
    SPLIT("in"),
    UNION("in(_[1-9]\\d{0,2})?"),
    DEDUPLICATE("in"),
    WINDOW("in"),
    SQL("in(_[1-9]\\d{0,2})?"),
    JOIN("left|right"),
    MERGE("in(_[1-9]\\d{0,2})?"),
    OUTPUT("in");

    private final String inputs;

    NodeType(String inputs) {
        this.inputs = inputs;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasInput(String port) {
        return !port.isEmpty() && port.matches(inputs);
    }
}
