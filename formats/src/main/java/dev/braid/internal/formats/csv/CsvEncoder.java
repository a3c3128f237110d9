package dev.braid.internal.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.value.JsonEscapes;
import dev.braid.internal.core.value.Values;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import java.util.List;

/** Appends rows to a buffer, a cell at a time, with quotes only where they are needed. */
final class CsvEncoder {
    private final ByteOutput out;
    private final byte delimiter;
    private final boolean guardsFormulas;
    private int rowStart;
    private long guardedCells;

    CsvEncoder(ByteOutput out, CsvStyle style) {
        this.out = out;
        delimiter = style.delimiter();
        guardsFormulas = style.guardsFormulas();
    }

    long guardedCells() {
        return guardedCells;
    }

    /** Writes nothing if there are no names. */
    void header(List<String> names) {
        if (!names.isEmpty()) {
            beginRow();
            for (String name : names) {
                text(name);
                endCell();
            }
            endRow();
        }
    }

    void beginRow() {
        rowStart = out.size();
    }

    void cell(Row row, int slot) {
        CellType type = row.type(slot);
        switch (type) {
            case BYTES, DURATION, ARRAY, OBJECT -> {
                Object value = row.value(slot);
                text(value == null ? "" : Values.text(value));
            }
            default -> cell(type, row.bytes(), row.start(slot), row.end(slot));
        }
    }

    /** Writes a cell of one of the types that are stored as text. */
    void cell(CellType type, byte[] bytes, int from, int to) {
        if (type == CellType.NUMBER || type == CellType.DOUBLE || type == CellType.BOOLEAN) {
            out.write(bytes, from, to);
        } else if (type == CellType.JSON && bytes[from] == '"') {
            text(JsonEscapes.decode(bytes, from, to));
        } else if (type != CellType.NULL && type != CellType.MISSING) {
            text(bytes, from, to);
        }
    }

    void endCell() {
        out.write(delimiter);
    }

    void endRow() {
        out.truncate(Math.max(rowStart, out.size() - 1));
        if (out.size() == rowStart) {
            // Most readers would take an empty line for no row at all.
            out.write('"');
            out.write('"');
        }
        out.write('\n');
    }

    private void text(String text) {
        byte[] bytes = withLoneSurrogatesEscaped(text).getBytes(UTF_8);
        text(bytes, 0, bytes.length);
    }

    private void text(byte[] bytes, int from, int to) {
        boolean guarded = guardsFormulas && Formulas.isFormula(bytes, from, to);
        boolean quoted = needsQuotes(bytes, from, to);
        if (!guarded && !quoted) {
            out.write(bytes, from, to);
            return;
        }
        out.write('"');
        if (guarded) {
            guardedCells++;
            out.write('\'');
        }
        int written = from;
        for (int at = from; at < to; at++) {
            if (bytes[at] == '"') {
                // The next piece starts with this quote too, which doubles it.
                out.write(bytes, written, at + 1);
                written = at;
            }
        }
        out.write(bytes, written, to);
        out.write('"');
    }

    private boolean needsQuotes(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            byte character = bytes[at];
            if (character == delimiter || character == '"' || character == '\n' || character == '\r') {
                return true;
            }
        }
        return false;
    }

    /** Half of a surrogate pair has no UTF-8 form, and would otherwise turn into a question mark. */
    private static String withLoneSurrogatesEscaped(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            int character = text.codePointAt(at);
            if (Character.getType(character) == Character.SURROGATE) {
                safe.append("\\u").append(Integer.toHexString(character));
            } else {
                safe.appendCodePoint(character);
            }
        }
        return safe.toString();
    }
}
