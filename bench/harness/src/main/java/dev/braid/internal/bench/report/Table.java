package dev.braid.internal.bench.report;

import java.util.List;

/** A Markdown table with a column of names, and then columns of figures. */
public final class Table {
    private final StringBuilder text = new StringBuilder();

    public Table(List<String> headings) {
        add(headings);
        text.append("|---|").append("--:|".repeat(headings.size() - 1)).append('\n');
    }

    public void add(List<String> cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
