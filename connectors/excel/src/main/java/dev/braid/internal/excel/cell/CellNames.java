package dev.braid.internal.excel.cell;

/** Names such as {@code AB12}. Columns count from 0, and rows from 1. */
public final class CellNames {
    public static final int MOST_COLUMNS = 16_384;
    private static final int LETTERS = 26;

    private CellNames() {}

    public static String letters(int column) {
        String last = String.valueOf((char) ('A' + column % LETTERS));
        return column < LETTERS ? last : letters(column / LETTERS - 1) + last;
    }

    /** The column of a cell's name; -1 if it names none that a sheet can have. */
    public static int column(String name) {
        int number = 0;
        for (int at = 0; at < name.length() && name.charAt(at) >= 'A' && name.charAt(at) <= 'Z'; at++) {
            number = number * LETTERS + name.charAt(at) - 'A' + 1;
            if (number > MOST_COLUMNS) {
                return -1;
            }
        }
        return number - 1;
    }
}
