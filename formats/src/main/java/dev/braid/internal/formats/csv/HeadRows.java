package dev.braid.internal.formats.csv;

import dev.braid.internal.formats.layout.TableLayout;
import dev.braid.internal.formats.layout.TextRow;
import dev.braid.internal.formats.read.Block;
import java.util.ArrayList;
import java.util.List;

/** An input's first rows that are not blank, as one dialect cuts them. */
final class HeadRows {
    /** Where a row lies in the block, and what is wrong with it. */
    record Place(int from, int to, CsvScanner.Fault fault, int cellCount) {}

    final CsvDialect dialect;
    final List<TextRow> rows = new ArrayList<>();
    final List<Place> places = new ArrayList<>();

    /** Of the cells that follow a separator and have a value, those that start with a space, less twice the others. */
    private int paddingLead;

    private boolean startsPadded;

    /** If {@code isAll} is false, more follows the block, so a quote that is open at its end may yet be closed. */
    HeadRows(Block lines, boolean isAll, CsvDialect dialect, int mostColumns) {
        this.dialect = dialect;
        int end = isAll ? lines.to() : CsvBlocks.wholeRowsEnd(lines.bytes(), lines.to(), dialect);
        CsvScanner row = new CsvScanner(lines.endingAt(end), dialect, Math.min(mostColumns, end));
        while (rows.size() < TableLayout.HEAD_ROWS && row.next()) {
            rows.add(row.asText());
            places.add(new Place(row.rowStart(), row.rowEnd(), row.fault(), row.cellCount()));
            weighPadding(row);
        }
    }

    /** Whether the separators are followed by spaces: all those of the first row, or most of the others. */
    boolean arePadded() {
        return startsPadded || paddingLead > 1;
    }

    private void weighPadding(CsvScanner row) {
        int padded = 0;
        int tight = 0;
        List<String> cells = rows.get(rows.size() - 1).cells();
        for (int cell = 1; cell < cells.size(); cell++) {
            if (!cells.get(cell).isBlank() && !row.isQuoted(cell)) {
                padded += cells.get(cell).startsWith(" ") ? 1 : 0;
                tight += cells.get(cell).startsWith(" ") ? 0 : 1;
            }
        }
        paddingLead += padded - 2 * tight;
        // A title's comma has a space after it too, so the rows below must not speak against it.
        startsPadded = rows.size() == 1 ? padded > 0 && tight == 0 : startsPadded && (padded > 0 || tight == 0);
    }
}
