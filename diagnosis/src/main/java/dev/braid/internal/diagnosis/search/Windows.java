package dev.braid.internal.diagnosis.search;

/** Which windows the rows of a step were in. A row is given by its input and its number there. */
interface Windows {
    enum Closeness {
        SAME,
        NEIGHBOURING,
        APART
    }

    /** No row that shares a window with this one is earlier. */
    long from(int input, int number);

    /** No row that shares a window with this one is later. */
    long to(int input, int number);

    /** A late row goes by where it would have been. */
    Closeness between(int leftInput, int left, int rightInput, int right);
}
