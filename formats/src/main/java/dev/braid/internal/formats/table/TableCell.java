package dev.braid.internal.formats.table;

import dev.braid.internal.core.value.JsonEscapes;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.formats.text.Utf8;
import dev.braid.row.CellType;
import dev.braid.row.Row;

/** A value as it is shown, and how many of a terminal's columns that takes. */
record TableCell(String text, int width, boolean isNumber) {
    static final TableCell EMPTY = new TableCell("", 0, false);

    private static final String RED = "\033[31m";
    private static final String YELLOW = "\033[33m";
    private static final String BOLD_AND_UNDERLINED = "\033[1;4m";
    private static final String PLAIN = "\033[0m";

    static TableCell of(Row row, int slot) {
        CellType type = row.type(slot);
        return switch (type) {
            case BYTES, DURATION, ARRAY, OBJECT -> {
                Object value = row.value(slot);
                yield value == null ? EMPTY : of(Values.text(value));
            }
            default -> of(type, row.bytes(), row.start(slot), row.end(slot));
        };
    }

    /** A cell of one of the types that are stored as text. */
    static TableCell of(CellType type, byte[] bytes, int from, int to) {
        return switch (type) {
            case MISSING, NULL -> EMPTY;
            case NUMBER, DOUBLE -> new TableCell(Utf8.decode(bytes, from, to), to - from, true);
            case JSON -> of(bytes[from] == '"' ? JsonEscapes.decode(bytes, from, to) : Utf8.decode(bytes, from, to));
            default -> of(Utf8.decode(bytes, from, to));
        };
    }

    /** The same in red if its row is a duplicate, and bold and underlined if it differs. */
    TableCell marked(boolean isRed, boolean differs) {
        if (text.isEmpty() || (!isRed && !differs)) {
            return this;
        }
        String style = (isRed ? RED : YELLOW) + (differs ? BOLD_AND_UNDERLINED : "");
        return new TableCell(style + text + PLAIN, width, isNumber);
    }

    static TableCell of(String text) {
        String shown = DisplayText.escape(text);
        return new TableCell(shown, DisplayText.width(shown), false);
    }
}
