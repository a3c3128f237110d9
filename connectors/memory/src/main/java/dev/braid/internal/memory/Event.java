package dev.braid.internal.memory;

import dev.braid.internal.formats.message.Message;

/** What a lane tells its readers, in order. */
sealed interface Event {
    Lane lane();

    record Opened(Lane lane) implements Event {}

    /**
     * One record, or an array of them.
     *
     * @param number from 1 within its lane
     * @param deletes whether it removes its key from a table
     */
    record Published(Lane lane, long number, Message message, boolean deletes) implements Event {}

    record Promised(Lane lane, String field, long epochNanos) implements Event {}

    record Ended(Lane lane) implements Event {}
}
