package dev.braid.internal.formats.cells;

/** A cell to show as an example. */
record Sighting(String text, String file, long line) {
    /** Such as {@code '1,5' at a.csv:7}. */
    String describe() {
        return "'" + text + "' at " + file + ":" + line;
    }
}
