package dev.braid.error;

/**
 * A place in a script.
 *
 * @param line counted from 1
 * @param column counted from 1, in code points
 * @param lineText the whole line, to show beside an error
 */
public record Place(String file, int line, int column, String lineText) {
    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
