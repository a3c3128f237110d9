package dev.braid.connector;

import dev.braid.row.RowBuilder;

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

    /** Reports, instead of {@link #begin}, a record that cannot be read. The detail is a phrase in lower case. */
    void malformed(int part, long offset, String rawText, String detail);
}
