package dev.braid.internal.cli.files;

import dev.braid.internal.core.text.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Lines of cells in aligned columns, for a person to read. */
final class Grid {
    private static final int MOST_CHARACTERS = 48;

    private final List<List<String>> rows = new ArrayList<>();
    private final BitSet toTheRight = new BitSet();

    Grid(String... headings) {
        add(headings);
    }

    Grid withNumbersIn(int... columns) {
        Arrays.stream(columns).forEach(toTheRight::set);
        return this;
    }

    void add(String... cells) {
        rows.add(Arrays.stream(cells).map(Printable::of).toList());
    }

    List<String> lines() {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], Math.min(MOST_CHARACTERS, width(row.get(column))));
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(Math.max(0, widths[column] - width(cell)));
                line.append("  ").append(toTheRight.get(column) ? padding + cell : cell + padding);
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
