package dev.braid.connector;

/** Records that have been read but not decoded. */
public interface Chunk {
    /** Called once, on any thread, while other chunks are being decoded. The chunk's buffer is free afterwards. */
    void decode(RecordSink records);

    /**
     * Called in the order of the chunks, once the job has taken this one's last record. It must not wait. It is not
     * called in a reading that only looks at the times.
     */
    default void taken() {}
}
