package dev.braid.connector;

import dev.braid.row.RowBuilder;

/** A message of a log such as a Kafka topic, with its value not decoded. It is lent, as a row is. */
public interface KeyedMessage {
    /** The bytes that a message may have. One with no value stands for a deletion. */
    enum Part {
        KEY,
        HEADERS,
        VALUE
    }

    long epochMillis();

    boolean has(Part part);

    /** A part that it has, which may be kept but not changed. */
    byte[] bytesOf(Part part);

    /** Adds a cell with the part's bytes, which is null if it lacks the part. */
    void addCell(Part part, RowBuilder out);
}
