package dev.braid.internal.kafka;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** The records of one partition that have been fetched and not yet merged. Only the fetching thread uses it. */
final class Partition {
    private final TopicPartition id;
    private final boolean stopsAtEnd;
    private List<ConsumerRecord<byte[], byte[]>> inHand = List.of();
    private int next;
    private long position;
    private long end;
    private long latestTime = Long.MAX_VALUE;
    private long headTime;

    Partition(Extent extent, boolean stopsAtEnd) {
        this.id = extent.partition();
        this.stopsAtEnd = stopsAtEnd;
        this.position = extent.start();
        this.end = extent.end();
    }

    TopicPartition id() {
        return id;
    }

    int number() {
        return id.partition();
    }

    /**
     * Takes a fetch, when it has nothing in hand.
     *
     * @param nextOffset may lie past the last record, beyond transaction markers and aborted or compacted records
     */
    void add(List<ConsumerRecord<byte[], byte[]>> records, long nextOffset) {
        int count = records.size();
        while (stopsAtEnd && count > 0 && records.get(count - 1).offset() >= end) {
            count--;
        }
        inHand = count == records.size() ? records : records.subList(0, count);
        next = 0;
        position = stopsAtEnd ? Math.min(nextOffset, end) : nextOffset;
        learnEnd(position);
        if (!stopsAtEnd) {
            // Or a record from a fast clock would keep its partition waiting for as long as the others are busy.
            latestTime = System.currentTimeMillis();
        }
        lookAtHead();
    }

    /** Goes on from elsewhere, since the partition lacks the offset that was next. */
    void moveTo(long offset) {
        if (!stopsAtEnd) {
            end = offset;
        }
        position = offset;
    }

    void learnEnd(long offset) {
        if (!stopsAtEnd) {
            end = Math.max(end, offset);
        }
    }

    long end() {
        return end;
    }

    boolean hasRecord() {
        return next < inHand.size();
    }

    /** Whether the broker is known to have more. */
    boolean isBehind() {
        return position < end;
    }

    boolean wantsRecords() {
        return !hasRecord() && (!stopsAtEnd || isBehind());
    }

    /** Whether its next record goes before the other's. Both must have one. */
    boolean precedes(Partition other) {
        return headTime != other.headTime ? headTime < other.headTime : number() < other.number();
    }

    ConsumerRecord<byte[], byte[]> take() {
        ConsumerRecord<byte[], byte[]> record = inHand.get(next++);
        lookAtHead();
        return record;
    }

    /** The offset below which everything has been merged. */
    long merged() {
        return hasRecord() ? inHand.get(next).offset() : position;
    }

    private void lookAtHead() {
        if (hasRecord()) {
            headTime = Math.min(inHand.get(next).timestamp(), latestTime);
        } else {
            inHand = List.of();
        }
    }
}
