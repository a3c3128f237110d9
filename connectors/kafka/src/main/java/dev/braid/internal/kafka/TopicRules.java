package dev.braid.internal.kafka;

import java.time.Instant;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * What a topic refuses. A broker that finds one such record refuses its whole batch, so it is better never sent.
 *
 * @param mostMillisAhead how far past the broker's clock a timestamp may be
 */
record TopicRules(boolean needsKey, long mostBatchBytes, long mostMillisAhead, long mostMillisBehind) {
    private static final int BATCH_FRAMING_BYTES = 90;

    static TopicRules of(Map<String, String> settings) {
        boolean keepsTimes = !"LogAppendTime".equals(settings.get("message.timestamp.type"));
        return new TopicRules(
                settings.getOrDefault("cleanup.policy", "").contains("compact"),
                limit(settings, "max.message.bytes"),
                keepsTimes ? limit(settings, "message.timestamp.after.max.ms") : Long.MAX_VALUE,
                keepsTimes ? limit(settings, "message.timestamp.before.max.ms") : Long.MAX_VALUE);
    }

    /** Why the topic would refuse the record, as a phrase, or null. */
    @Nullable
    String problemWith(ProducerRecord<byte[], byte[]> record, long nowMillis) {
        if (needsKey && record.key() == null) {
            return "it has no key, which the compacted topic '" + record.topic() + "' needs";
        }
        // The producer counts in the same way against its own limit.
        if (BATCH_FRAMING_BYTES + RecordSizes.of(record) > mostBatchBytes) {
            return "it is larger than the " + mostBatchBytes + " bytes that the topic '" + record.topic() + "' allows";
        }
        Long time = record.timestamp();
        if (time != null && (time - nowMillis > mostMillisAhead || nowMillis - time > mostMillisBehind)) {
            return "its timestamp " + Instant.ofEpochMilli(time) + " is further from now than the topic '"
                    + record.topic() + "' allows";
        }
        return null;
    }

    private static long limit(Map<String, String> settings, String name) {
        String value = settings.get(name);
        return value == null ? Long.MAX_VALUE : Long.parseLong(value);
    }
}
