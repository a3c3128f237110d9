package dev.braid.internal.formats.layout;

import dev.braid.connector.SkippedRow;
import java.util.List;
import java.util.StringJoiner;

/**
 * A row that is not blank.
 *
 * @param line its number in the file, from 1. A gap in the numbers shows a blank row
 * @param cells as text, empty where there is no value. A number or a date may be spelled in any usual way
 */
public record TextRow(long line, List<String> cells) {
    private static final int MOST_SHOWN = 60;

    /** This row, as one that is left out. */
    public SkippedRow skipped(String file, SkippedRow.Kind kind) {
        StringJoiner joined = new StringJoiner(" | ");
        for (String cell : cells) {
            if (!cell.isBlank()) {
                joined.add(cell.strip());
            }
        }
        String text = joined.toString();
        if (text.codePointCount(0, text.length()) > MOST_SHOWN) {
            text = text.substring(0, text.offsetByCodePoints(0, MOST_SHOWN)) + "...";
        }
        return new SkippedRow(file, line, kind, text);
    }

    /** Without the spaces around it; empty beyond the end of a short row. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column).strip() : "";
    }

    /** The first cell that has a value. */
    String label() {
        for (String cell : cells) {
            if (!cell.isBlank()) {
                return cell.strip();
            }
        }
        return "";
    }

    /** How many cells have a value. */
    int filled() {
        int count = 0;
        for (String cell : cells) {
            count += cell.isBlank() ? 0 : 1;
        }
        return count;
    }

    /** How many cells there are up to the last that has a value. */
    int extent() {
        int count = cells.size();
        while (count > 0 && cells.get(count - 1).isBlank()) {
            count--;
        }
        return count;
    }

    /** Whether no cell is a number, a date or the like. */
    boolean isWords() {
        for (String cell : cells) {
            if (CellWords.isFigure(cell)) {
                return false;
            }
        }
        return true;
    }

    boolean isComment() {
        return CellWords.opensComment(cell(0));
    }
}
