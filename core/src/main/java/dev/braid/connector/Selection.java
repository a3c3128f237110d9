package dev.braid.connector;

import java.util.List;

/**
 * The cells to make of each record: one for each field, then, if {@code wholeRecord}, a JSON object with all of it.
 *
 * <p>A field's name matches exactly, else ignoring case and surrounding spaces. Several fields may match one name.
 * {@code wholeRecord} is asked only of a source that has no known columns.
 */
public record Selection(List<Field> fields, boolean wholeRecord) {
    /** How a format that has only text, such as CSV, reads a cell. */
    public enum Reading {
        /** As the column's contents suggest. */
        DETECTED,
        /** As it stands. */
        TEXT,
        /** As in a column that was found to be numeric. */
        NUMBER,
        /** Not a field, but one of the {@link Source#metadata}, by its exact name. */
        METADATA
    }

    /**
     * One cell to make.
     *
     * @param respellsDates whether a column of dates in another spelling is given in ISO 8601. It is not where a pattern
     *     will read them, or where the column is declared to be text
     */
    public record Field(String name, Reading reading, boolean respellsDates) {
        public Field(String name, Reading reading) {
            this(name, reading, reading == Reading.DETECTED);
        }
    }

    public Selection {
        fields = List.copyOf(fields);
    }

    public int width() {
        return fields.size() + (wholeRecord ? 1 : 0);
    }
}
