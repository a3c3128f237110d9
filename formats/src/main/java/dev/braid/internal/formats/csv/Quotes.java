package dev.braid.internal.formats.csv;

import dev.braid.internal.formats.text.ByteSearch;

/**
 * The rule for quoted cells, which cutting and decoding must share. A quote opens a cell only at its start. If the next
 * single quote does not end the cell, the row is broken and ends with the line of the opening quote, so that a stray
 * quote cannot take the rows after it.
 */
final class Quotes {
    private Quotes() {}

    /** The first quote after the opening one that is not doubled, or -1. The bytes end with a line feed. */
    static int closing(byte[] bytes, int opening, int to) {
        int quote = ByteSearch.indexOf(bytes, opening + 1, to, '"');
        while (quote >= 0 && bytes[quote + 1] == '"') {
            quote = ByteSearch.indexOf(bytes, quote + 2, to, '"');
        }
        return quote;
    }

    static boolean endsCell(byte[] bytes, int at, byte delimiter) {
        return bytes[at] == delimiter || bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] == '\n');
    }
}
