package dev.braid.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.row.RowBuilder;
import java.util.function.Supplier;

/** Takes the records of one chunk, in order. */
public interface RecordSink {
    /**
     * Starts a record. The caller adds the cells of its {@link Selection}, then calls {@link #commit}.
     *
     * @param part which file or partition, from 0
     * @param offset the record's first line, or its offset
     */
    RowBuilder begin(int part, long offset);

    /** Ends the record. Its raw bytes, without a line end, are used only if it turns out to be malformed. */
    void commit(byte[] raw, int from, int to);

    /** As {@link #commit(byte[], int, int)}, for a record that never was text, and is spelled only if it is malformed. */
    default void commit(Supplier<String> rawText) {
        byte[] raw = rawText.get().getBytes(UTF_8);
        commit(raw, 0, raw.length);
    }

    /**
     * Ends, instead of {@link #commit}, a record that has no fields because it stands for a deletion. Declared columns are
     * not required of it, and it has this time whichever field holds the others'.
     */
    default void commitTombstone(long epochMillis) {
        commit(new byte[0], 0, 0);
    }

    /**
     * Offers, instead of {@link #begin}, a message whose {@link Selection} is only its own bytes and metadata. If this
     * returns true the record has been taken, and no cells need be made.
     */
    default boolean takeWhole(int part, long offset, KeyedMessage message) {
        return false;
    }

    /** Reports, instead of {@link #begin}, a record that cannot be read. The detail is a phrase in lower case. */
    void malformed(int part, long offset, String rawText, String detail);

    /** Says when the records that follow arrived, for a source that has kept them since. Otherwise it is when they are read. */
    default void arrivedAt(long epochNanos) {}

    /** Says that a part of a source with lanes may have records from now on, so that time must wait for it. */
    default void openLane(int part) {}

    /** Passes on a writer's {@link SinkWriter#promiseTime}. It counts only if the field is the reader's event time. */
    default void promiseTime(int part, String field, long epochNanos) {}

    /** Says that a lane will have no more records, so that time no longer waits for it. */
    default void endLane(int part) {}
}
