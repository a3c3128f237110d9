package dev.braid.connector;

/** Records that have been read but not decoded. */
public interface Chunk {
    /** Called once, on any thread, while other chunks are being decoded. The chunk's buffer is free afterwards. */
    void decode(RecordSink records);

    /** Whether it takes so much memory that the next chunk should not be read until this one is decoded. */
    default boolean isLarge() {
        return false;
    }

    /**
     * Called in the order of the chunks, once the job has taken this one's last record. It must not wait. It is not
     * called in a reading that only looks at the times.
     */
    default void taken() {}
}
