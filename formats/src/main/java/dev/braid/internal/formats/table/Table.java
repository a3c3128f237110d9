package dev.braid.internal.formats.table;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The columns of one query, and those of its rows that have not been shown yet. */
final class Table {
    /** A longer value is shown whole and pushes its own row out of line, rather than every row off the screen. */
    private static final int WIDEST_COLUMN = 80;

    private static final int MOST_HELD_ROWS = 1000;
    private static final int MOST_HELD_CHARACTERS = 4 << 20;
    private static final String GAP = "  ";

    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final List<Map<String, TableCell>> held = new ArrayList<>();
    private long heldCharacters;
    private boolean needsHeader;

    Table(List<String> names) {
        for (String name : names) {
            column(name);
        }
    }

    void add(Map<String, TableCell> row) {
        for (Map.Entry<String, TableCell> entry : row.entrySet()) {
            TableCell cell = entry.getValue();
            Column column = column(entry.getKey());
            int width = Math.min(cell.width(), WIDEST_COLUMN);
            if (width > column.width) {
                column.width = width;
                needsHeader = true;
            }
            column.hasNumbers |= cell.isNumber();
            heldCharacters += cell.text().length();
        }
        held.add(row);
    }

    boolean isFull() {
        return held.size() >= MOST_HELD_ROWS || heldCharacters >= MOST_HELD_CHARACTERS;
    }

    boolean hasRows() {
        return !held.isEmpty();
    }

    /** Whether a column is new or wider since the header was last shown. */
    boolean needsHeader() {
        return needsHeader;
    }

    void appendHeader(StringBuilder text) {
        needsHeader = false;
        int owed = 0;
        for (Column column : columns.values()) {
            owed = append(text, owed, column.title, column.width, column.hasNumbers);
        }
        text.append('\n');
        owed = 0;
        for (Column column : columns.values()) {
            owed = append(text, owed, TableCell.of("-".repeat(column.width)), column.width, false);
        }
        text.append('\n');
    }

    /** Appends the held rows, and forgets them. */
    void appendRows(StringBuilder text) {
        for (Map<String, TableCell> row : held) {
            int owed = 0;
            for (Map.Entry<String, Column> column : columns.entrySet()) {
                TableCell cell = row.getOrDefault(column.getKey(), TableCell.EMPTY);
                owed = append(text, owed, cell, column.getValue().width, cell.isNumber());
            }
            text.append('\n');
        }
        held.clear();
        heldCharacters = 0;
    }

    /** Spaces are owed rather than written until something follows them, so that no line ends with any. */
    private static int append(StringBuilder text, int owed, TableCell cell, int width, boolean toTheRight) {
        int spare = Math.max(0, width - cell.width());
        if (cell.text().isEmpty()) {
            return owed + spare + GAP.length();
        }
        text.append(" ".repeat(toTheRight ? owed + spare : owed)).append(cell.text());
        return (toTheRight ? 0 : spare) + GAP.length();
    }

    private Column column(String name) {
        Column column = columns.get(name);
        if (column == null) {
            column = new Column(TableCell.of(name));
            columns.put(name, column);
            needsHeader = true;
        }
        return column;
    }

    private static final class Column {
        private final TableCell title;
        private int width;
        private boolean hasNumbers;

        Column(TableCell title) {
            this.title = title;
            width = Math.max(1, title.width());
        }
    }
}
