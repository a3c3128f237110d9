package dev.braid.kafka;

import java.io.Serializable;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Gives records their event times. It is called once for each, in each partition's order, and should keep nothing. */
@FunctionalInterface
public interface TimestampExtractor extends Serializable {
    /**
     * The time in epoch milliseconds. A record for which it is negative, or which makes this throw, is malformed.
     *
     * @param partitionTime the greatest time so far in the record's partition, or -1
     */
    long extract(ConsumerRecord<Object, Object> record, long partitionTime);
}
