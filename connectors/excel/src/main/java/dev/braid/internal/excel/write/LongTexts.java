package dev.braid.internal.excel.write;

import dev.braid.connector.Layout;
import dev.braid.connector.Limits;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import dev.braid.row.RowBuilder;
import java.util.List;
import java.util.Optional;

/** The rest of each text that is longer than a cell holds, in pieces, for a sheet of their own. */
final class LongTexts implements AutoCloseable {
    static final String SHEET = "Long text";

    private static final int MOST_CHARACTERS = 32_767;
    private static final Layout LAYOUT = new Layout.Columns(List.of("Sheet", "Cell", "Piece", "Text"));

    private final RowSheets pieces;
    private long count;
    private String first = "";

    LongTexts(String outputName) {
        pieces = new RowSheets(outputName, LAYOUT, Limits.STANDARD);
    }

    static boolean fits(String text) {
        return text.length() <= MOST_CHARACTERS;
    }

    /** Returns the first piece, and keeps the others. */
    String cut(String text, String sheet, String cell) {
        if (count++ == 0) {
            first = cell + " of '" + sheet + "'";
        }
        RowBuffer rows = new RowBuffer();
        RowBuilder row = rows.builder();
        long number = 1;
        for (int from = pieceEnd(text, 0); from < text.length(); from = pieceEnd(text, from)) {
            row.begin(LAYOUT.width(), Row.NO_TIME, false);
            List.of(sheet, cell, ++number, text.substring(from, pieceEnd(text, from)))
                    .forEach(row::addValue);
            row.finish();
        }
        pieces.encode(rows).deliver();
        return text.substring(0, pieceEnd(text, 0));
    }

    RowSheets pieces() {
        return pieces;
    }

    /** What to say after the output's name, if any text was cut. */
    Optional<String> warning() {
        return count == 0
                ? Optional.empty()
                : Optional.of(" has " + (count == 1 ? "a text" : count + " texts")
                        + " longer than the 32,767 characters that a cell holds, the first at " + first
                        + ". The rest of each is on the sheet '" + SHEET + "'.");
    }

    @Override
    public void close() {
        pieces.close();
    }

    private static int pieceEnd(String text, int from) {
        int end = Math.min(text.length(), from + MOST_CHARACTERS);
        return end < text.length() && Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end;
    }
}
