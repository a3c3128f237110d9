package dev.braid.internal.formats.csv;

/** Finds which columns are numeric, from the first rows that have each. */
final class ColumnTypes {
    private static final int ROWS_JUDGED = 10_000;

    // In rising order of weight: the heaviest thing that a column has shown decides.
    private static final int ONLY_EMPTY = 0;
    private static final int ONLY_NO_NUMBER_WORDS = 1;
    private static final int NUMBERS = 2;
    private static final int TEXT = 3;

    private final int[] evidence;
    private final int[] rowsSeen;

    ColumnTypes(int columnCount) {
        evidence = new int[columnCount];
        rowsSeen = new int[columnCount];
    }

    /** A column of nothing but "NA" stays text, for with no number beside it that may be a name. */
    boolean isNumeric(int column) {
        return evidence[column] == NUMBERS || evidence[column] == ONLY_EMPTY;
    }

    /** Whether more rows of a file that has these columns could change anything. */
    boolean wantsMore(int[] columns) {
        for (int column : columns) {
            if (isOpen(column)) {
                return true;
            }
        }
        return false;
    }

    /** Judges rows whose cells belong to these columns. Returns whether there was any. */
    boolean observe(CsvScanner rows, int[] columns) {
        boolean any = false;
        while (rows.next()) {
            if (rows.fault() == CsvScanner.Fault.NONE) {
                any = true;
                observeRow(rows, columns);
            }
        }
        return any;
    }

    private void observeRow(CsvScanner row, int[] columns) {
        for (int cell = 0; cell < columns.length; cell++) {
            int column = columns[cell];
            if (isOpen(column)) {
                rowsSeen[column]++;
                evidence[column] = Math.max(evidence[column], evidence(row, cell));
            }
        }
    }

    private boolean isOpen(int column) {
        return evidence[column] != TEXT && rowsSeen[column] < ROWS_JUDGED;
    }

    private static int evidence(CsvScanner row, int cell) {
        if (row.isEmpty(cell)) {
            return ONLY_EMPTY;
        }
        if (row.isNumber(cell)) {
            return NUMBERS;
        }
        return row.meansNoNumber(cell) ? ONLY_NO_NUMBER_WORDS : TEXT;
    }
}
