package dev.braid.internal.flink.cluster;

import dev.braid.internal.kafka.KafkaBroker;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Two topics that are filled a wave at a time. Some of their records are late, broken or keyless. */
final class Waves {
    private static final int RECORDS_PER_BROKEN_ONE = 200;

    final String left;
    final String right;

    private final KafkaBroker kafka;
    private final int partitions;
    private final int recordsPerTopic;
    private final Random random = new Random(8);
    private int sentToEach;

    Waves(KafkaBroker kafka, int partitions, int recordsPerTopic) {
        this.kafka = kafka;
        this.partitions = partitions;
        this.recordsPerTopic = recordsPerTopic;
        this.left = kafka.newTopic(partitions);
        this.right = kafka.newTopic(partitions);
    }

    void send() {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        for (int id = sentToEach; id < sentToEach + recordsPerTopic; id++) {
            for (String topic : List.of(left, right)) {
                long time = 1_700_000_000_000L + id - random.nextInt(random.nextInt(50) == 0 ? 60 : 5);
                String key = random.nextInt(40) == 0 ? "null" : String.valueOf(random.nextInt(150));
                String value = id % RECORDS_PER_BROKEN_ONE == 0
                        ? "{broken"
                        : "{\"id\":%d,\"k\":%s,\"ts\":%d}".formatted(id, key, time);
                records.add(
                        new ProducerRecord<>(topic, random.nextInt(partitions), time, null, KafkaBroker.bytes(value)));
            }
        }
        kafka.send(records);
        sentToEach += recordsPerTopic;
    }

    /** To both topics. */
    long sent() {
        return 2L * sentToEach;
    }

    int wellFormedInEach() {
        return sentToEach - sentToEach / RECORDS_PER_BROKEN_ONE;
    }
}
