package dev.braid.internal.memory;

import dev.braid.internal.formats.message.Message;
import java.util.List;

/** What a reader is told, in order. */
sealed interface Event {
    /** What one lane tells its readers. */
    sealed interface OfLane extends Event {
        Lane lane();
    }

    record Opened(Lane lane) implements OfLane {}

    /**
     * One record, or an array of them.
     *
     * @param number from 1 within its lane
     * @param deletes whether it removes its key from a table
     */
    record Published(Lane lane, long number, Message message, boolean deletes) implements OfLane {}

    record Promised(Lane lane, String field, long epochNanos) implements OfLane {}

    record Ended(Lane lane) implements OfLane {}

    /** The keys of the lanes that are open after a restart. Any other that the reader remembers has not come back. */
    record RollCall(List<String> keys) implements Event {}
}
