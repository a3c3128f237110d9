package dev.braid.internal.operators.window;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import java.util.function.Supplier;

/** What is done with the windows that records open and close, and with each record once it can be in no more. */
public interface Audience {
    /** The marks of a held record that are the audience's own to set. */
    int OWN_MARKS = 0xFF;

    /**
     * A window that has closed.
     *
     * @param time its last instant
     * @param number tells it from others with that last instant, if it has no key
     * @param cells those that {@link Operation.RecordWindows} adds to each of its rows
     */
    record Closed(long time, long number, Row cells) {}

    /** Each cursor that {@code members} gives walks over the window's records in their order. */
    void onWindow(Closed window, Supplier<Shelf.Cursor> members);

    /** Gives a record its outcome if it has none yet: {@code ifUnused}, if it has been in no window. */
    void onLeaving(Shelf.Held member, Outcome ifUnused);

    /** The input that a record came by. */
    static int inputOf(Shelf.Held member) {
        return member.marks() / (OWN_MARKS + 1);
    }

    /** The marks that a record of an input starts with. */
    static int marksFor(int input) {
        return input * (OWN_MARKS + 1);
    }
}
