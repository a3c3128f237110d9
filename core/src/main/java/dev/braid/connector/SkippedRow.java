package dev.braid.connector;

import java.util.Locale;

/**
 * A row that is neither the header nor a record.
 *
 * @param line from 1; 0 for a row at the end of a file that has not been read through
 * @param text its cells, shortened if they are long
 */
public record SkippedRow(String file, long line, Kind kind, String text) {
    /** What the row was taken for. */
    public enum Kind {
        TITLE,
        COMMENT,
        SECOND_HEADER,
        UNITS,
        TOTALS,
        /** Words below the table. */
        NOTE
    }

    public String position() {
        return line == 0 ? "the end of " + file : file + ":" + line;
    }

    public String describe() {
        return "Not a record: " + position() + " ("
                + kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + "): " + text;
    }
}
