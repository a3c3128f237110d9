package dev.braid.internal.formats.read;

import dev.braid.connector.RecordSink;

/** Makes records of the payloads of messages, for one thread at a time. */
public interface PayloadDecoder {
    /**
     * Decodes a payload that is within the record-size limit. What stands for all of it gets {@code offset}; if it has
     * several records, they get the offsets that follow.
     */
    void decode(byte[] payload, long offset, RecordSink records);
}
