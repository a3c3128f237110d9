package dev.braid.internal.runtime.state.spilled;

import dev.braid.internal.runtime.state.heap.StoredShelf;

/** What stands in for a shelf on the heap once that has outgrown its memory. */
public interface Spilled extends StoredShelf {
    /** Moves the rows of the heap's shelf to disk. It is never called while an operator is. */
    void spill();

    /** Gives up its files if the heap's shelf has every row again, and says whether it has. */
    boolean retireIfUnused();
}
