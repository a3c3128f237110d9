package dev.braid.internal.kafka;

import dev.braid.connector.Chunk;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A run of a topic's merged records, with the lanes that open before them and those that end after them. */
interface Slice {
    /** Is called before any record is added. */
    void open(int lane);

    void add(ConsumerRecord<byte[], byte[]> record);

    /** As {@link PackedRecords} counts them. */
    int sizeInBytes();

    /** Ends the slice. The chunk runs {@code taken} once the job has taken it. */
    Chunk finish(List<Integer> endedLanes, Runnable taken);
}
