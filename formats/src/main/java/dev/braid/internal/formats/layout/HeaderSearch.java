package dev.braid.internal.formats.layout;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Weighs the first rows of a table. The first is the header, and the next a record, unless the rest speak against it. */
final class HeaderSearch {
    private final List<TextRow> rows;

    HeaderSearch(List<TextRow> rows) {
        this.rows = rows;
    }

    /** The index of the header. */
    int header() {
        int start = 0;
        while (start < rows.size() - 1 && isRemark(start)) {
            start++;
        }
        int width = width(start);
        int used = usedColumns(start, width);
        int found = start;
        while (found < rows.size() && !spans(rows.get(found), width, used)) {
            found++;
        }
        if (found == rows.size() || (found > start && !canFollowTitles(start, found))) {
            found = start;
        }
        return isGroupRow(found) || isWideTitle(found) ? found + 1 : found;
    }

    /** Whether the row has words, and nothing else, above some column of figures. */
    boolean namesFigures(int index) {
        return !wordsOverFigures(index).isEmpty();
    }

    /** Whether the row has figures just where the rows below have them, and they are no run of years, days or the like. */
    boolean resemblesRecord(int index) {
        TextRow row = rows.get(index);
        if (row.isWords()) {
            return false;
        }
        int figures = 0;
        boolean hasValue = false;
        Set<Integer> lengths = new HashSet<>();
        for (int column = 0; column < row.cells().size(); column++) {
            String cell = row.cell(column);
            if (CellWords.standsForNoValue(cell)) {
                continue;
            }
            boolean isFigure = CellWords.isFigure(cell);
            if (isFigure != holdsFigures(column, index + 1)) {
                return false;
            }
            if (isFigure) {
                figures++;
                lengths.add(cell.length());
                hasValue |= !Character.isLetter(cell.charAt(0)) && !CellWords.isYear(cell);
            }
        }
        boolean namesSeries = !CellWords.isFigure(row.cell(0)) && figures > 2 && lengths.size() <= 2;
        return hasValue && !namesSeries;
    }

    boolean followsBlankRow(int index) {
        return index > 0 && rows.get(index).line() > rows.get(index - 1).line() + 1;
    }

    boolean isUnitsRow(int index) {
        TextRow row = rows.get(index);
        boolean overFigures = false;
        boolean onlyDashes = true;
        for (int column = 0; column < row.cells().size(); column++) {
            String cell = row.cell(column);
            if (!CellWords.isDashes(cell)) {
                // A record's first cell is often a letter or two, as many units are.
                boolean mayBeKey =
                        column == 0 && !holdsFigures(column, index + 1) && Character.isLetter(cell.charAt(0));
                if (mayBeKey || !CellWords.isUnit(cell)) {
                    return false;
                }
                onlyDashes = false;
                overFigures |= holdsFigures(column, index + 1);
            }
        }
        return overFigures || (onlyDashes && row.filled() > 1);
    }

    /** One word in a column of figures may be a record's, so it takes two, or one that echoes the header's. */
    boolean isSecondHeader(int index, TextRow header) {
        TextRow row = rows.get(index);
        BitSet columns = wordsOverFigures(index);
        Set<String> words = new HashSet<>();
        for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
            String word = row.cell(column).toLowerCase(Locale.ROOT);
            String name = header.cell(column).toLowerCase(Locale.ROOT);
            if (name.length() > 2 && word.startsWith(name)) {
                return true;
            }
            words.add(word);
        }
        return words.size() > 1 && index + 2 < rows.size() && !hasDigit(row.cell(0));
    }

    /** A comment, or a line such as "Account: 12". A header may start so too, but then no other follows it. */
    private boolean isRemark(int index) {
        TextRow row = rows.get(index);
        if (!row.isComment() && !row.cell(0).endsWith(":")) {
            return false;
        }
        if (row.filled() == 1 && (row.cell(0).startsWith("# ") || row.cell(0).startsWith("```"))) {
            return true;
        }
        int next = index + 1;
        while (next < rows.size() - 1
                && (rows.get(next).isComment() || rows.get(next).cell(0).endsWith(":"))) {
            next++;
        }
        return namesFigures(next) && !isUnitsRow(next) && rows.get(next).filled() >= row.filled();
    }

    /** The greatest extent that two rows share, so that one broken row does not decide. */
    private int width(int start) {
        BitSet seen = new BitSet();
        int shared = 0;
        for (TextRow row : rows.subList(start, rows.size())) {
            int extent = row.extent();
            shared = seen.get(extent) ? Math.max(shared, extent) : shared;
            seen.set(extent);
        }
        return shared > 1 ? shared : seen.length() - 1;
    }

    private int usedColumns(int start, int width) {
        int used = 0;
        for (int column = 0; column < width; column++) {
            int index = start;
            while (index < rows.size() && rows.get(index).cell(column).isEmpty()) {
                index++;
            }
            used += index < rows.size() ? 1 : 0;
        }
        return used;
    }

    private static boolean spans(TextRow row, int width, int used) {
        int filled = row.filled();
        return row.extent() >= width && (2 * filled > used || filled == used - 1);
    }

    private boolean canFollowTitles(int start, int index) {
        int widestTitle = 0;
        for (TextRow title : rows.subList(start, index)) {
            widestTitle = Math.max(widestTitle, title.filled());
        }
        int wider = 0;
        for (TextRow row : rows.subList(index, rows.size())) {
            wider += row.extent() > widestTitle ? 1 : 0;
        }
        if (2 * wider <= rows.size() - index) {
            return false;
        }
        TextRow row = rows.get(index);
        if (row.isWords()) {
            return widestTitle == 1 || followsBlankRow(index) || namesFigures(index);
        }
        // Names may be years.
        boolean standsApart = followsBlankRow(index) || rows.get(index - 1).isComment();
        return widestTitle == 1 && standsApart && !CellWords.isFigure(row.label());
    }

    /** A row with gaps, which names groups of the columns that the next row names one by one. */
    private boolean isGroupRow(int index) {
        if (index + 1 >= rows.size()) {
            return false;
        }
        TextRow next = rows.get(index + 1);
        return next.filled() > rows.get(index).filled()
                && next.extent() == next.filled()
                && !hasDigit(next.cell(0))
                && namesFigures(index + 1)
                && !isUnitsRow(index + 1);
    }

    /** A row that stands apart from a table that has names of its own. */
    private boolean isWideTitle(int index) {
        if (index + 3 >= rows.size() || !followsBlankRow(index + 1) || followsBlankRow(index + 2)) {
            return false;
        }
        TextRow next = rows.get(index + 1);
        return next.filled() >= rows.get(index).filled()
                && !hasDigit(next.cell(0))
                && namesFigures(index + 1)
                && !isUnitsRow(index + 1);
    }

    private BitSet wordsOverFigures(int index) {
        TextRow row = rows.get(index);
        BitSet columns = new BitSet();
        if (row.isWords()) {
            for (int column = 0; column < row.cells().size(); column++) {
                if (!CellWords.standsForNoValue(row.cell(column)) && holdsFigures(column, index + 1)) {
                    columns.set(column);
                }
            }
        }
        return columns;
    }

    /** Whether the column has figures from this row on, and no words but units, a totals label or a repeated name. */
    private boolean holdsFigures(int column, int from) {
        boolean any = false;
        for (int index = from; index < rows.size(); index++) {
            TextRow row = rows.get(index);
            String cell = row.cell(column);
            if (CellWords.isFigure(cell)) {
                any = true;
            } else if (!CellWords.standsForNoValue(cell)
                    && !CellWords.opensComment(cell)
                    && !isAbove(cell, column, from)
                    && !CellWords.startsAsTotalsLabel(cell)
                    && !(index == from && CellWords.isUnit(cell))) {
                return false;
            }
        }
        return any;
    }

    private boolean isAbove(String cell, int column, int from) {
        // The row right above is the one being weighed. If that is the same, it may be just another record.
        for (TextRow row : rows.subList(0, from - 1)) {
            if (row.cell(column).equals(cell)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasDigit(String cell) {
        for (int at = 0; at < cell.length(); at++) {
            if (Character.isDigit(cell.charAt(at))) {
                return true;
            }
        }
        return false;
    }
}
