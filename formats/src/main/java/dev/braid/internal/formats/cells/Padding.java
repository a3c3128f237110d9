package dev.braid.internal.formats.cells;

/** Finds a cell's bounds without the spaces around it. */
public final class Padding {
    private Padding() {}

    public static int start(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    public static int end(byte[] bytes, int from, int to) {
        int at = to;
        while (at > from && bytes[at - 1] == ' ') {
            at--;
        }
        return at;
    }
}
