package dev.braid.internal.kafka;

/** Packs a Kafka offset, and a record's number within a value that holds several, into one that sorts in that order. */
final class Offsets {
    /** A million records in one value, and nearly nine trillion values in a partition. */
    private static final int RECORD_BITS = 20;

    private Offsets() {}

    static long pack(long kafkaOffset) {
        return kafkaOffset << RECORD_BITS;
    }

    static String partitionName(String topic, int partition) {
        return topic + "[" + partition + "]";
    }

    /** Such as {@code orders[2]:17}, or {@code orders[2]:17.3} for the third record of that value. */
    static String describe(String topic, int partition, long packed) {
        long record = packed & ((1L << RECORD_BITS) - 1);
        return partitionName(topic, partition) + ":" + (packed >>> RECORD_BITS) + (record == 0 ? "" : "." + record);
    }
}
