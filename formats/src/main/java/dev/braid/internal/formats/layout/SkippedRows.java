package dev.braid.internal.formats.layout;

import dev.braid.connector.Environment;
import dev.braid.connector.SkippedRow;
import java.util.List;
import java.util.Optional;

/** Names the rows that are not read as records: in a warning if one could be a record, and otherwise in a notice. */
public final class SkippedRows {
    private static final int MOST_TITLES_SHOWN = 3;

    private SkippedRows() {}

    /** Reports the rows before the first record. */
    public static void reportHead(TableLayout layout, Environment environment) {
        List<SkippedRow> rows = layout.skipped();
        int titles = 0;
        while (titles < rows.size() && isRemark(rows.get(titles))) {
            titles++;
        }
        if (titles > MOST_TITLES_SHOWN && !layout.isDoubtful()) {
            SkippedRow first = rows.get(0);
            environment.notice(first.file() + ": lines " + first.line() + " to "
                    + rows.get(titles - 1).line() + " are titles or comments, not records. The first: " + first.text());
            rows = rows.subList(titles, rows.size());
        }
        for (SkippedRow row : rows) {
            boolean isAbove = row.line() < layout.headerLine();
            if (isAbove && (layout.isDoubtful() || !isRemark(row))) {
                environment.warn(leftOut(row) + " The names are read from line " + layout.headerLine()
                        + "; if they are on another, set HEADER_ROW.");
            } else {
                report(row, environment);
            }
        }
        Optional<SkippedRow> header = layout.headerLikeRecord();
        if (header.isPresent()) {
            environment.warn(header.get().position() + " gives the columns' names, but looks like a record ("
                    + header.get().text() + "). If it is one, put names above it, or for CSV set HASHEADER=\"false\"."
                    + " If not, HEADER_ROW=\"" + layout.headerLine() + "\" says so.");
        }
    }

    /** Reports a row below the header. */
    public static void report(SkippedRow row, Environment environment) {
        if (isRemark(row)) {
            environment.notice(row.position() + " is " + describe(row.kind()) + ", not a record: " + row.text());
        } else {
            environment.warn(leftOut(row) + " If it is a record, set EXTRA_ROWS=\"keep\".");
        }
    }

    private static boolean isRemark(SkippedRow row) {
        return row.kind() == SkippedRow.Kind.TITLE || row.kind() == SkippedRow.Kind.COMMENT;
    }

    private static String leftOut(SkippedRow row) {
        return row.position() + " looks like " + describe(row.kind()) + " (" + row.text() + "), and was left out.";
    }

    private static String describe(SkippedRow.Kind kind) {
        return switch (kind) {
            case TITLE -> "a title";
            case COMMENT -> "a comment";
            case SECOND_HEADER -> "a second header row";
            case UNITS -> "a row of units";
            case TOTALS -> "a totals row";
            case NOTE -> "a note below the table";
        };
    }
}
