package dev.braid.kafka;

/**
 * Names of a job's properties. Any of the Kafka client's own may be given too, as it is or after {@code consumer.} or
 * {@code producer.}. It keeps nothing.
 */
public final class StreamsConfig {
    /** The consumer group. With one, a job starts where the last left off; with none, nothing is committed. */
    public static final String APPLICATION_ID_CONFIG = "application.id";

    public static final String BOOTSTRAP_SERVERS_CONFIG = "bootstrap.servers";
    public static final String CLIENT_ID_CONFIG = "client.id";
    public static final String DEFAULT_KEY_SERDE_CLASS_CONFIG = "default.key.serde";
    public static final String DEFAULT_VALUE_SERDE_CLASS_CONFIG = "default.value.serde";
    public static final String DEFAULT_TIMESTAMP_EXTRACTOR_CLASS_CONFIG = "default.timestamp.extractor";

    private StreamsConfig() {}

    public static String consumerPrefix(String property) {
        return "consumer." + property;
    }

    public static String producerPrefix(String property) {
        return "producer." + property;
    }
}
