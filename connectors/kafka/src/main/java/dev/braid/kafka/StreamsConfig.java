package dev.braid.kafka;

/**
 * Names of a job's properties. Any of the Kafka client's own may be given too, as it is or after {@code consumer.} or
 * {@code producer.}. It keeps nothing.
 */
public final class StreamsConfig {
    /** The consumer group. With one, a job starts where the last left off; with none, nothing is committed. */
    public static final String APPLICATION_ID_CONFIG = "application.id";

    public static final String BOOTSTRAP_SERVERS_CONFIG = "bootstrap.servers";
    /** Where checkpoints are kept, in a folder named after the application. With none, no state is saved. */
    public static final String STATE_DIR_CONFIG = "state.dir";

    /** The time between checkpoints. */
    public static final String COMMIT_INTERVAL_MS_CONFIG = "commit.interval.ms";

    /** A job with {@link #STATE_DIR_CONFIG} is exactly once whatever this says, and one without refuses to be. */
    public static final String PROCESSING_GUARANTEE_CONFIG = "processing.guarantee";

    public static final String AT_LEAST_ONCE = "at_least_once";
    public static final String EXACTLY_ONCE_V2 = "exactly_once_v2";

    /** With more than 1, that many threads may call the functions and serdes between a join and its sink at once. */
    public static final String NUM_STREAM_THREADS_CONFIG = "num.stream.threads";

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
