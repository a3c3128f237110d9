package dev.braid.internal.formats.csv;

/** How a line is cut into cells. */
record CsvDialect(byte delimiter, Trim trim) {
    /** Which spaces around a value are no part of it. */
    enum Trim {
        NONE,
        OUTSIDE_QUOTES,
        ALL
    }

    CsvDialect(byte delimiter) {
        this(delimiter, Trim.NONE);
    }

    boolean trims() {
        return trim != Trim.NONE && delimiter != ' ';
    }
}
