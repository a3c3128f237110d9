package dev.braid.kafka;

import dev.braid.internal.core.value.ValueException;
import dev.braid.typed.Consuming;
import dev.braid.typed.OpaqueHeaders;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/** One job's use of an extractor on one topic. */
final class ExtractedTimes<K, V> implements Consuming.Timestamps<K, V> {
    private final TimestampExtractor extractor;
    private final String topic;
    private final Map<Integer, Long> greatestByPartition = new HashMap<>();

    ExtractedTimes(TimestampExtractor extractor, String topic) {
        this.extractor = extractor;
        this.topic = topic;
    }

    @Override
    public Instant of(
            @Nullable K key, @Nullable V value, OpaqueHeaders headers, int partition, long offset, long timestamp) {
        ConsumerRecord<Object, Object> record = new ConsumerRecord<>(
                topic,
                partition,
                offset,
                timestamp,
                timestamp < 0 ? TimestampType.NO_TIMESTAMP_TYPE : TimestampType.CREATE_TIME,
                ConsumerRecord.NULL_SIZE,
                ConsumerRecord.NULL_SIZE,
                key,
                value,
                SerdeCodec.open(headers),
                Optional.empty());
        long millis = extractor.extract(record, greatestByPartition.getOrDefault(partition, -1L));
        if (millis < 0) {
            throw new ValueException("its extracted time, " + millis + ", is negative");
        }
        greatestByPartition.merge(partition, millis, Math::max);
        return Instant.ofEpochMilli(millis);
    }
}
