package dev.braid.internal.operators.join;

import dev.braid.internal.operators.api.Shelf;

/** What a join remembers about a held row. */
final class Marks {
    static final int NONE = 0;
    static final int MATCHED = 1;

    /** {@code ON} failed for some pair with this row. */
    static final int FAILED = 1 << 1;

    static final int NO_KEY = 1 << 2;

    /** Its key could not be computed. */
    static final int KEY_FAILED = 1 << 3;

    /** It has matched in the window that is now closing. */
    static final int MATCHED_IN_WINDOW = 1 << 4;

    /** The window that is now closing has been joined as a whole, this row included. */
    static final int WINDOW_JOINED = 1 << 5;

    /** It has been in a row that the last join of a chain gave. */
    static final int CAME_OUT = 1 << 6;

    private Marks() {}

    static boolean has(int marks, int mark) {
        return (marks & mark) != 0;
    }

    static void add(Shelf.Held held, int marks) {
        if (marks != NONE) {
            held.mark(held.marks() | marks);
        }
    }
}
