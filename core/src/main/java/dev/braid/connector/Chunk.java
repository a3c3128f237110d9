package dev.braid.connector;

/** Records that have been read but not decoded. */
public interface Chunk {
    /** Called once, on any thread, while other chunks are being decoded. The chunk's buffer is free afterwards. */
    void decode(RecordSink records);
}
